package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes values as text, and reads them back. */
final class TextForm {
    private TextForm() {}

    static boolean isText(Type type) {
        return List.of(Type.Kind.TEXT, Type.Kind.JSON, Type.Kind.DATABASE, Type.Kind.ANY)
                .contains(type.kind());
    }

    static Object parse(String text, Type type) {
        try {
            return switch (type.kind()) {
                case BOOLEAN ->
                    text.equals("true") || text.equals("false") ? Boolean.valueOf(text) : Long.valueOf(text);
                case INTEGER, DECIMAL -> new BigDecimal(text);
                case FLOAT, DOUBLE -> Double.valueOf(text);
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TIMESTAMP_TZ ->
                    OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
                case UUID -> UUID.fromString(text);
                case BYTES -> text.getBytes(UTF_8);
                case LIST -> throw new ValueException("it is text");
                case TEXT, JSON, DATABASE, ANY -> text;
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new ValueException("it is no " + type);
        }
    }

    static String format(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return value instanceof List || value instanceof Map ? json(value) : value.toString();
    }

    private static String json(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            elements.forEach(element -> text.add(json(element)));
            return text.toString();
        }
        if (value instanceof Map<?, ?> members) {
            StringJoiner text = new StringJoiner(",", "{", "}");
            members.forEach((name, member) -> text.add(json(name) + ":" + json(member)));
            return text.toString();
        }
        if (value == null) {
            return "null";
        }
        if (value instanceof Number || value instanceof Boolean) {
            return format(value);
        }
        StringBuilder text = new StringBuilder("\"");
        format(value)
                .chars()
                .forEach(unit -> text.append(
                        unit < ' '
                                ? "\\u%04x".formatted(unit)
                                : unit == '"' || unit == '\\' ? "\\" + (char) unit : String.valueOf((char) unit)));
        return text.append('"').toString();
    }
}
