package io.stagecoach.runtime.document;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds a tree from YAML's events. An alias counts towards the limits with all that it stands for. */
final class YamlReader {
    static final String NO_ANCHOR =
            "a value that starts with * names an anchor, and there is no such anchor; put text in quotes";

    private static final int MAX_VALUES = 300_000;
    private static final int MAX_CHARACTERS = 10_000_000;
    private static final int MAX_DEPTH = 100;
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    /** No-break, narrow, zero-width and ideographic spaces, and a byte order mark. */
    private static final String ODD_SPACES = "\u00A0\u202F\u200B\u3000\uFEFF";

    private final Parser parser;
    private final List<String> lines;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;
    private int characters;
    private int deepest;

    private record Anchored(Node node, int values, int characters, int height) {}

    YamlReader(String text) {
        this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
        this.lines = text.lines().toList();
    }

    Node read() {
        Node root = new Node.Empty(Position.NONE);
        parser.getEvent();
        while (parser.getEvent().is(Event.ID.DocumentStart)) {
            Node document = value(0);
            if (root instanceof Node.Empty) {
                root = document;
            } else if (!(document instanceof Node.Empty)) {
                throw new DocumentException("the file holds more than one document", document.position());
            }
            parser.getEvent();
        }
        return root;
    }

    static Position positionOf(Mark mark) {
        return new Position(mark.getLine() + 1, mark.getColumn() + 1);
    }

    private Node value(int depth) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        Position position = positionOf(event.getStartMark());
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw new DocumentException(NO_ANCHOR, position);
            }
            count(anchored.values(), anchored.characters(), depth + anchored.height(), position);
            return anchored.node();
        }
        int valuesBefore = values;
        int charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        count(1, 0, depth, position);
        Node node;
        if (event instanceof ScalarEvent scalar) {
            node = scalar(scalar, position);
        } else {
            requireStandard(((CollectionStartEvent) event).getTag(), position);
            node = event.is(Event.ID.MappingStart) ? members(depth + 1, position) : items(depth + 1, position);
        }
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(node, values - valuesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private void count(int moreValues, int moreCharacters, int depth, Position position) {
        values += moreValues;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (values > MAX_VALUES) {
            throw new DocumentException("the file holds more than 300,000 values", position);
        } else if (characters > MAX_CHARACTERS) {
            throw new DocumentException("with its aliases, the file holds more than 10,000,000 characters", position);
        } else if (depth > MAX_DEPTH) {
            throw new DocumentException("the values are nested more than " + MAX_DEPTH + " deep", position);
        }
    }

    private Node items(int depth, Position position) {
        List<Node> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(value(depth));
        }
        parser.getEvent();
        return new Node.Items(items, position);
    }

    private Node members(int depth, Position start) {
        Map<String, Node.Member> members = new LinkedHashMap<>();
        Set<String> own = new HashSet<>();
        for (Event key = parser.getEvent(); !key.is(Event.ID.MappingEnd); key = parser.getEvent()) {
            Position position = positionOf(key.getStartMark());
            if (!(key instanceof ScalarEvent name)) {
                throw new DocumentException(
                        "a name must be plain text; put text with brackets or * in quotes", position);
            }
            String text = textOf(name, position);
            Node value = value(depth);
            if (name.isPlain() && text.equals("<<")) {
                merge(value, members, position);
            } else if (own.add(text)) {
                members.put(text, new Node.Member(position, value));
            } else {
                String advice = text.equals("id") || text.equals("type")
                        ? ". If a new stage starts here or just above, begin its first line with \"- \"."
                        : "";
                throw new DocumentException("\"" + Yaml.shown(text) + "\" is given twice" + advice, position);
            }
        }
        return new Node.Members(members, start);
    }

    /** Merged members give way to the map's own, and to those that were merged before. */
    private static void merge(Node given, Map<String, Node.Member> into, Position position) {
        for (Node source : given instanceof Node.Items list ? list.items() : List.of(given)) {
            if (!(source instanceof Node.Members map)) {
                throw new DocumentException("<< takes a map, or a list of them", position);
            }
            map.members().forEach(into::putIfAbsent);
        }
    }

    private Node scalar(ScalarEvent event, Position position) {
        String text = textOf(event, position);
        if (event.isPlain() && text.isEmpty() && event.getAnchor() != null) {
            throw new DocumentException("a value that starts with & must be in quotes", position);
        } else if (event.isPlain() && event.getTag() == null && NULLS.contains(text)) {
            return new Node.Empty(position, text);
        }
        int margin = event.getScalarStyle() == ScalarStyle.LITERAL ? marginOf(text, position.line()) : -1;
        return new Node.Scalar(text, position, margin);
    }

    /** Refuses what YAML would take in silence for something other than was meant. */
    private String textOf(ScalarEvent event, Position position) {
        String text = event.getValue();
        count(0, text.length(), 0, position);
        requireStandard(event.getTag(), position);
        Optional<String> slip = event.isPlain() ? slipIn(text) : Optional.empty();
        if (slip.isPresent()) {
            throw new DocumentException(slip.get(), position);
        }
        Overruns.refuse(event, lines);
        return text;
    }

    /** Why a text without quotes can't be what its author sees. */
    static Optional<String> slipIn(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        char first = text.charAt(0);
        char last = text.charAt(text.length() - 1);
        if ("“„‘".indexOf(first) >= 0 && "”“’".indexOf(last) >= 0) {
            return Optional.of("these quotes are curly, so they would be part of the text; use straight ones");
        }
        return isOddSpace(first) || isOddSpace(last)
                ? Optional.of(oddSpace(isOddSpace(first) ? first : last))
                : Optional.empty();
    }

    static boolean isOddSpace(int character) {
        return ODD_SPACES.indexOf(character) >= 0;
    }

    static String oddSpace(int character) {
        return "the character U+%04X looks like a space, or like nothing, and is text; retype it, or put the text in quotes"
                .formatted(character);
    }

    private static void requireStandard(@Nullable String tag, Position position) {
        if (tag != null && !tag.startsWith(Tag.PREFIX)) {
            throw new DocumentException("a value that starts with ! must be in quotes", position);
        }
    }

    /** How far a block that starts after this line is indented. */
    private int marginOf(String text, int line) {
        List<String> own = text.lines().toList();
        for (int index = 0; index < own.size() && line + index < lines.size(); index++) {
            if (!own.get(index).isBlank()) {
                return lines.get(line + index).length() - own.get(index).length();
            }
        }
        return -1;
    }
}
