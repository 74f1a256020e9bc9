package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a tree from a parser's tokens. */
final class NodeReader {
    private static final int MAX_NODES = 5_000_000;

    /** Aliases let a short text stand for very many values. */
    private static final int MAX_YAML_NODES = 300_000;

    private final JsonParser parser;
    private final List<String> lines;
    private int nodes;

    private NodeReader(JsonParser parser, List<String> lines) {
        this.lines = lines;
        this.parser = parser;
    }

    /** @param lines those of a YAML document, which show how its blocks are indented */
    static Node read(JsonParser parser, List<String> lines) throws IOException {
        NodeReader reader = new NodeReader(parser, lines);
        if (parser.nextToken() == null) {
            return new Node.Empty(Position.NONE);
        }
        Node root = reader.value();
        if (parser.nextToken() != null && !(reader.value() instanceof Node.Empty)) {
            throw new DocumentException("the file holds more than one document", reader.position());
        }
        return root;
    }

    private Node value() throws IOException {
        Position position = position();
        int most = lines.isEmpty() ? MAX_NODES : MAX_YAML_NODES;
        if (++nodes > most) {
            throw new DocumentException("the file holds more than " + most + " values", position);
        }
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            return members(position);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value());
            }
            return new Node.Items(items, position);
        }
        return token == JsonToken.VALUE_NULL ? new Node.Empty(position) : scalar(parser.getText(), position);
    }

    private Node scalar(String text, Position position) {
        int start = position.line();
        if (start >= 1 && start < lines.size() && lines.get(start - 1).startsWith("|", position.column() - 1)) {
            List<String> own = text.lines().toList();
            for (int index = 0; index < own.size() && start + index < lines.size(); index++) {
                if (!own.get(index).isBlank()) {
                    return new Node.Scalar(
                            text,
                            position,
                            lines.get(start + index).length() - own.get(index).length());
                }
            }
        }
        return new Node.Scalar(text, position);
    }

    private Node members(Position start) throws IOException {
        Map<String, Node.Member> members = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            Position position = position();
            parser.nextToken();
            Node.Member member = new Node.Member(position, value());
            Node.Member earlier = members.putIfAbsent(name, member);
            // Members that YAML's << merges in keep the place of their anchor, above this map, and give way to its own.
            if (earlier != null && position.line() >= start.line()) {
                if (earlier.position().line() >= start.line()) {
                    throw new DocumentException("\"" + name + "\" is given twice", position);
                }
                members.put(name, member);
            }
        }
        return new Node.Members(members, start);
    }

    private Position position() {
        JsonLocation location = parser.currentTokenLocation();
        return new Position(location.getLineNr(), location.getColumnNr());
    }
}
