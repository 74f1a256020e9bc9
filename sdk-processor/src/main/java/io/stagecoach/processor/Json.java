package io.stagecoach.processor;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON object whose members keep the order in which they were put. */
final class Json {
    private final Map<String, Object> members = new LinkedHashMap<>();

    /** Adds a string, number, boolean, object or list of these. */
    Json put(String name, Object value) {
        members.put(name, value);
        return this;
    }

    boolean isTrue(String name) {
        return Boolean.TRUE.equals(members.get(name));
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
        return members.entrySet().stream()
                .map(member -> write(member.getKey()) + ":" + write(member.getValue()))
                .collect(joining(",", "{", "}"));
    }
}
