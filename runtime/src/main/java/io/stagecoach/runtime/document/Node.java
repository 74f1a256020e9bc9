package io.stagecoach.runtime.document;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One value of a document. Every scalar is kept as it was written, so {@code 007} and {@code no} stay what they are. */
public sealed interface Node {
    Position position();

    /** What kind of value this is, for a message. */
    default String describe() {
        return this instanceof Scalar ? "a single value" : this instanceof Items ? "a list" : "a map";
    }

    /** The same tree, with its places in a file that the document refers to. */
    default Node in(String file) {
        Position position = position().in(file);
        if (this instanceof Members map) {
            Map<String, Member> members = new LinkedHashMap<>();
            map.members()
                    .forEach((name, member) -> members.put(
                            name,
                            new Member(
                                    member.position().in(file), member.value().in(file))));
            return new Members(members, position);
        }
        if (this instanceof Items list) {
            return new Items(list.items().stream().map(item -> item.in(file)).toList(), position);
        }
        return this instanceof Scalar scalar
                ? new Scalar(scalar.text(), position)
                : new Empty(position, ((Empty) this).spelling());
    }

    /**
     * Text, a number or a truth value.
     *
     * @param margin how far the text is indented, if it is a block that keeps its lines; else -1
     */
    record Scalar(String text, Position position, int margin) implements Node {
        public Scalar(String text, Position position) {
            this(text, position, -1);
        }

        /** Where the file has a line and column of the text; where the text starts, unless it is such a block. */
        public Position positionOf(int line, int column) {
            return margin < 0 || line > text.lines().count()
                    ? position
                    : new Position(position.file(), position.line() + line, margin + Math.max(column, 1));
        }
    }

    /**
     * No value.
     *
     * @param spelling the word that YAML has for it, if there is one
     */
    record Empty(Position position, String spelling) implements Node {
        public Empty(Position position) {
            this(position, "");
        }

        @Override
        public String describe() {
            return "nothing";
        }
    }

    /** A list. */
    record Items(List<Node> items, Position position) implements Node {}

    /** A map, in the order in which it was written. */
    record Members(Map<String, Member> members, Position position) implements Node {
        /** A member's value; null if it is missing or empty. */
        public @Nullable Node find(String name) {
            Member member = members.get(name);
            return member == null || member.value() instanceof Empty ? null : member.value();
        }
    }

    /** A value in a map, with the place of its name. */
    record Member(Position position, Node value) {}

    /** The tree of a Java value: null, a map, a collection, or anything else as its text. */
    static Node of(@Nullable Object value) {
        return of(value, Position.NONE);
    }

    /** The same, with all of it at one place. */
    static Node of(@Nullable Object value, Position position) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Member> members = new LinkedHashMap<>();
            map.forEach(
                    (name, member) -> members.put(String.valueOf(name), new Member(position, of(member, position))));
            return new Members(members, position);
        }
        if (value instanceof Collection<?> items) {
            return new Items(items.stream().map(item -> of(item, position)).toList(), position);
        }
        return value == null ? new Empty(position) : new Scalar(value.toString(), position);
    }
}
