package io.stagecoach.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The binary form of one value that is not packed: a tag, then the value. */
final class ValueFormat {
    static final int MAX_DEPTH = 1000;

    private ValueFormat() {}

    static void write(@Nullable Object value, ByteSink out) {
        if (value == null) {
            out.putByte('0');
        } else if (value instanceof Long number) {
            out.putByte('l');
            out.putLong(number);
        } else if (value instanceof Double number) {
            out.putByte('d');
            out.putLong(Double.doubleToRawLongBits(number));
        } else if (value instanceof Float number) {
            out.putByte('f');
            out.putInt(Float.floatToRawIntBits(number));
        } else if (value instanceof Boolean truth) {
            out.putByte(truth ? 'y' : 'n');
        } else if (value instanceof BigDecimal decimal) {
            out.putByte('N');
            out.putInt(decimal.scale());
            out.putBytes(decimal.unscaledValue().toByteArray());
        } else if (value instanceof byte[] bytes) {
            out.putByte('b');
            out.putBytes(bytes);
        } else if (value instanceof List<?> elements) {
            out.putByte('[');
            out.putInt(elements.size());
            for (Object element : elements) {
                write(element, out);
            }
        } else if (value instanceof Map<?, ?> members) {
            out.putByte('{');
            out.putInt(members.size());
            for (Map.Entry<?, ?> member : members.entrySet()) {
                writeText(member.getKey().toString(), out);
                write(member.getValue(), out);
            }
        } else {
            out.putByte(textTag(value));
            writeText(value.toString(), out);
        }
    }

    private static char textTag(Object value) {
        if (value instanceof String) {
            return 's';
        } else if (value instanceof LocalDate) {
            return 'D';
        } else if (value instanceof LocalTime) {
            return 'T';
        } else if (value instanceof LocalDateTime) {
            return 'S';
        }
        return value instanceof Instant ? 'I' : 'U';
    }

    static @Nullable Object read(ByteBuffer in) {
        return read(in, 0);
    }

    private static @Nullable Object read(ByteBuffer in, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("a value is nested more than " + MAX_DEPTH + " deep");
        }
        int tag = in.get();
        return switch (tag) {
            case '0' -> null;
            case 'l' -> in.getLong();
            case 'd' -> in.getDouble();
            case 'f' -> in.getFloat();
            case 'y', 'n' -> tag == 'y';
            case 'b' -> ByteSink.getBytes(in);
            case '[' -> readList(in, depth + 1);
            case '{' -> readMap(in, depth + 1);
            case 's' -> readText(in);
            case 'N' -> readDecimal(in);
            case 'D' -> LocalDate.parse(readText(in));
            case 'T' -> LocalTime.parse(readText(in));
            case 'S' -> LocalDateTime.parse(readText(in));
            case 'I' -> Instant.parse(readText(in));
            case 'U' -> UUID.fromString(readText(in));
            default -> throw new IllegalArgumentException("a value has the unknown tag " + tag);
        };
    }

    private static Object readDecimal(ByteBuffer in) {
        int scale = in.getInt();
        return new BigDecimal(new BigInteger(ByteSink.getBytes(in)), scale);
    }

    private static Object readList(ByteBuffer in, int depth) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int left = ByteSink.getCount(in); left > 0; left--) {
            elements.add(read(in, depth));
        }
        return elements;
    }

    private static Object readMap(ByteBuffer in, int depth) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int left = ByteSink.getCount(in); left > 0; left--) {
            members.put(readText(in), read(in, depth));
        }
        return members;
    }

    static void writeText(String text, ByteSink out) {
        out.putBytes(text.getBytes(UTF_8));
    }

    static String readText(ByteBuffer in) {
        return new String(ByteSink.getBytes(in), UTF_8);
    }
}
