package io.stagecoach.processor;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** A JSON object whose members keep the order in which they were put. */
final class Json {
    private final StringJoiner members = new StringJoiner(",", "{", "}");

    /** Adds a string, number, boolean, object or list of these. */
    Json put(String name, Object value) {
        members.add(write(name) + ":" + write(value));
        return this;
    }

    private static String write(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Json::write).collect(joining(",", "[", "]"));
        }
        if (!(value instanceof String text)) {
            return value.toString();
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> quoted.append('\\').append(c);
                case '\n' -> quoted.append("\\n");
                default -> quoted.append(c < ' ' ? "\\u" + HexFormat.of().toHexDigits(c) : c);
            }
        }
        return quoted.append('"').toString();
    }

    @Override
    public String toString() {
        return members.toString();
    }
}
