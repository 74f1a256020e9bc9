package io.stagecoach.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Relates the Java objects that stages hand over to the SDK's types. */
final class Values {
    private static final int MAX_DEPTH = 1000;
    private static final int OBJECT_SIZE = 32;

    private Values() {}

    /** The value as the class that stands for its kind. Lists and maps are copied, so later changes don't show. */
    static Object canonical(Object value) {
        return canonical(value, 0);
    }

    private static Object canonical(Object value, int depth) {
        if (value instanceof String text) {
            return requireWhole(text);
        } else if (value instanceof Long
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof BigDecimal
                || value instanceof Float
                || value instanceof LocalDate
                || value instanceof LocalDateTime
                || value instanceof Instant
                || value instanceof LocalTime
                || value instanceof UUID) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return depth == 0 ? bytes : bytes.clone();
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        } else if (value instanceof BigInteger number) {
            return number.bitLength() < Long.SIZE ? (Object) number.longValue() : new BigDecimal(number);
        } else if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        } else if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        } else if (value instanceof CharSequence || value instanceof Character) {
            return requireWhole(value.toString());
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return nested(value, depth);
    }

    private static Object nested(Object value, int depth) {
        if (depth == MAX_DEPTH) {
            throw new ValueException("the value is nested more than " + MAX_DEPTH + " deep");
        }
        if (value instanceof Collection<?> elements) {
            List<@Nullable Object> copy = new ArrayList<>(elements.size());
            for (Object element : elements) {
                copy.add(element == null ? null : canonical(element, depth + 1));
            }
            return Collections.unmodifiableList(copy);
        }
        if (value instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                Object inner = member.getValue();
                copy.put(
                        requireWhole(String.valueOf(member.getKey())),
                        inner == null ? null : canonical(inner, depth + 1));
            }
            return Collections.unmodifiableMap(copy);
        }
        throw new ValueException("a field can't hold a " + value.getClass().getName()
                + "; use text, a number, bytes, a java.time value, a UUID, a list or a map");
    }

    /** Refuses half a surrogate pair, which UTF-8 would turn into a question mark. */
    static String requireWhole(String text) {
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            if (Character.isSurrogate(unit)) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(index))) {
                    throw new ValueException("the text holds half a character (U+%04X)".formatted((int) unit));
                }
                index++;
            }
        }
        return text;
    }

    /** The widest type of a canonical value's kind. */
    static Type typeOf(Object value) {
        if (value instanceof String) {
            return Type.TEXT;
        } else if (value instanceof Long) {
            return Type.BIGINT;
        } else if (value instanceof Double) {
            return Type.DOUBLE;
        } else if (value instanceof Boolean) {
            return Type.BOOLEAN;
        } else if (value instanceof BigDecimal) {
            return Type.DECIMAL;
        } else if (value instanceof Float) {
            return Type.FLOAT;
        } else if (value instanceof LocalDate) {
            return Type.DATE;
        } else if (value instanceof LocalDateTime) {
            return Type.TIMESTAMP;
        } else if (value instanceof Instant) {
            return Type.TIMESTAMP_TZ;
        } else if (value instanceof LocalTime) {
            return Type.TIME;
        } else if (value instanceof UUID) {
            return Type.UUID;
        }
        return value instanceof byte[] ? Type.BYTES : Type.ANY;
    }

    /** About how much memory a canonical value takes as an object. */
    static long sizeOf(@Nullable Object value) {
        long size = OBJECT_SIZE;
        if (value instanceof String text) {
            size += 2L * text.length();
        } else if (value instanceof byte[] bytes) {
            size += bytes.length;
        } else if (value instanceof UnparsedJson json) {
            size += json.size();
        } else if (value instanceof BigDecimal decimal) {
            size += decimal.precision();
        } else if (value instanceof List<?> elements) {
            for (Object element : elements) {
                size += sizeOf(element);
            }
        } else if (value instanceof Map<?, ?> members) {
            for (Map.Entry<?, ?> member : members.entrySet()) {
                size += sizeOf(member.getKey()) + sizeOf(member.getValue());
            }
        }
        return size;
    }
}
