package io.stagecoach.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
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
    private ValueFormat() {}

    static void write(@Nullable Object value, DataOutputStream out) throws IOException {
        if (value == null) {
            out.writeByte('0');
        } else if (value instanceof Long number) {
            out.writeByte('l');
            out.writeLong(number);
        } else if (value instanceof Double number) {
            out.writeByte('d');
            out.writeDouble(number);
        } else if (value instanceof Float number) {
            out.writeByte('f');
            out.writeFloat(number);
        } else if (value instanceof Boolean truth) {
            out.writeByte(truth ? 'y' : 'n');
        } else if (value instanceof byte[] bytes) {
            out.writeByte('b');
            writeBytes(bytes, bytes.length, out);
        } else if (value instanceof List<?> elements) {
            out.writeByte('[');
            out.writeInt(elements.size());
            for (Object element : elements) {
                write(element, out);
            }
        } else if (value instanceof Map<?, ?> members) {
            out.writeByte('{');
            out.writeInt(members.size());
            for (Map.Entry<?, ?> member : members.entrySet()) {
                writeText(member.getKey().toString(), out);
                write(member.getValue(), out);
            }
        } else {
            out.writeByte(textTag(value));
            writeText(value.toString(), out);
        }
    }

    private static char textTag(Object value) {
        if (value instanceof String) {
            return 's';
        } else if (value instanceof BigDecimal) {
            return 'N';
        } else if (value instanceof LocalDate) {
            return 'D';
        } else if (value instanceof LocalTime) {
            return 'T';
        } else if (value instanceof LocalDateTime) {
            return 'S';
        }
        return value instanceof Instant ? 'I' : 'U';
    }

    static @Nullable Object read(DataInputStream in) throws IOException {
        int tag = in.readByte();
        return switch (tag) {
            case '0' -> null;
            case 'l' -> in.readLong();
            case 'd' -> in.readDouble();
            case 'f' -> in.readFloat();
            case 'y', 'n' -> tag == 'y';
            case 'b' -> readBytes(in);
            case '[' -> readList(in);
            case '{' -> readMap(in);
            case 's' -> readText(in);
            case 'N' -> new BigDecimal(readText(in));
            case 'D' -> LocalDate.parse(readText(in));
            case 'T' -> LocalTime.parse(readText(in));
            case 'S' -> LocalDateTime.parse(readText(in));
            case 'I' -> Instant.parse(readText(in));
            case 'U' -> UUID.fromString(readText(in));
            default -> throw new IOException("a value has the unknown tag " + tag);
        };
    }

    private static Object readList(DataInputStream in) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            elements.add(read(in));
        }
        return elements;
    }

    private static Object readMap(DataInputStream in) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            members.put(readText(in), read(in));
        }
        return members;
    }

    static void writeText(String text, DataOutputStream out) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        writeBytes(bytes, bytes.length, out);
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }

    static void writeBytes(byte[] bytes, int length, DataOutputStream out) throws IOException {
        out.writeInt(length);
        out.write(bytes, 0, length);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }
}
