package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes values as text, and reads them back. */
final class TextForm {
    private static final String HEX_PREFIX = "\\x";

    /** The longest number that is read; the time that takes grows with the square of its length. */
    private static final int MAX_LENGTH = 20_000;

    private static final int FULL_WIDTH_SHIFT = '！' - '!';

    private TextForm() {}

    /** Whether columns of the type hold UTF-8. */
    static boolean holdsText(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.TEXT || kind == Type.Kind.JSON || kind == Type.Kind.DATABASE;
    }

    /** Whether the type takes text as it is, without reading it. */
    static boolean keepsText(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.TEXT || kind == Type.Kind.DATABASE || kind == Type.Kind.ANY;
    }

    static String format(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Long || value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof BigDecimal decimal) {
            return Numbers.isWithinLimits(decimal) ? decimal.toPlainString() : decimal.toString();
        } else if (value instanceof byte[] bytes) {
            return HEX_PREFIX + HexFormat.of().formatHex(bytes);
        }
        return value instanceof List || value instanceof Map ? JsonText.write(value) : TextWriter.spell(value);
    }

    /**
     * What text says, for a field of the given type. A {@code String} is final: a special value, or JSON. Any other
     * value is yet to be converted, as a date is for a timestamp.
     */
    static @Nullable Object parse(String text, Type type) {
        if (text.isEmpty()) {
            return null;
        } else if (type.kind() == Type.Kind.BYTES) {
            byte[] bytes = text.startsWith(HEX_PREFIX) ? unhex(text, HEX_PREFIX.length()) : null;
            return bytes == null ? text.getBytes(UTF_8) : bytes;
        }
        Object value = parseUsual(text, type);
        if (value == null && (type.kind() == Type.Kind.DATE || type.kind() == Type.Kind.TIMESTAMP_TZ)) {
            value = parseUsual(text, Type.TIMESTAMP);
        } else if (value == null && type.kind() == Type.Kind.TIMESTAMP) {
            value = parseUsual(text, Type.TIMESTAMP_TZ);
        }
        return (value != null || text.isBlank()) ? value : parseUnusual(text, type);
    }

    /** The value of text as programs write the type; null for any other text. */
    private static @Nullable Object parseUsual(String text, Type type) {
        TextReader reader = text.length() > MAX_LENGTH ? null : TextReader.of(type);
        long packed = reader == null ? Shortcut.MISS : reader.read(text.getBytes(UTF_8));
        if (reader == null || packed == Shortcut.MISS) {
            return null;
        }
        return type.kind() == Type.Kind.DECIMAL
                ? Packing.unpackDecimal(packed, reader.scale)
                : Packing.unpack(type.kind(), packed);
    }

    private static Object parseUnusual(String text, Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> parseBoolean(tidy(text));
            case INTEGER, DECIMAL, FLOAT, DOUBLE -> TypedNumber.parse(tidy(text), type);
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> TypedTime.parseMoment(tidy(text), type.kind() != Type.Kind.DATE);
            case TIME -> TypedTime.parseTime(tidy(text));
            case UUID -> Uuids.parse(tidy(text));
            case JSON -> JsonText.requireValid(text);
            case LIST -> JsonText.readList(text);
            case TEXT, BYTES, DATABASE, ANY -> text;
        };
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new ValueException("it is neither true nor false");
        };
    }

    /** The bytes that the rest of the text spells in pairs of hexadecimal digits; null if it is anything else. */
    static byte @Nullable [] unhex(String text, int start) {
        try {
            return HexFormat.of().parseHex(text.substring(start));
        } catch (IllegalArgumentException notHex) {
            return null;
        }
    }

    /** Strips the text and makes its typography ASCII. Unicode's own folding won't do: it turns 10² into 102. */
    private static String tidy(String text) {
        String stripped = text.strip();
        if (stripped.length() > MAX_LENGTH) {
            throw new ValueException("it is longer than " + MAX_LENGTH + " characters");
        }
        char[] units = stripped.toCharArray();
        for (int index = 0; index < units.length; index++) {
            char unit = units[index];
            if (unit >= '！' && unit <= '～') {
                units[index] = (char) (unit - FULL_WIDTH_SHIFT);
            } else if (unit == '−') {
                units[index] = '-';
            } else if (unit == '’') {
                units[index] = '\'';
            } else if (Character.isSpaceChar(unit)) {
                units[index] = ' ';
            }
        }
        return new String(units).strip();
    }
}
