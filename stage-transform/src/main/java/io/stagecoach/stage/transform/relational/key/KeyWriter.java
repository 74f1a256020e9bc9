package io.stagecoach.stage.transform.relational.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as bytes in their order. Equal values of one {@link Family} get the same bytes, whatever their types.
 * A value's first byte is never 0 or 255, which are left for NULL.
 */
public final class KeyWriter {
    private static final int END = 0;
    private static final int NESTED_NULL = 0xFE;
    private static final int FALSE = 0x02;
    private static final int TIME = 0x30;
    private static final int MOMENT = 0x31;
    private static final int INSTANT = 0x32;
    private static final int TEXT = 0x40;
    private static final int BYTES = 0x41;
    private static final int UUID = 0x42;
    private static final int LIST = 0x50;
    private static final int MAP = 0x51;
    private static final int MICROS = 6;
    private static final int NANOS = 9;
    private static final long SECONDS_A_DAY = 86_400;

    final KeyBytes out;
    final NumberWriter numbers;

    /** A writer for {@link #compare} alone. */
    public KeyWriter() {
        this(new KeyBytes(2));
    }

    KeyWriter(KeyBytes out) {
        this.out = out;
        this.numbers = new NumberWriter(out);
    }

    /** Compares two values that are not NULL. */
    public int compare(Column first, int firstRow, Column second, int secondRow) {
        out.clear();
        cell(first, firstRow);
        return against(second, secondRow);
    }

    /** Compares a packed decimal with a value that is not NULL. */
    public int compare(long unscaled, int scale, Column second, int secondRow) {
        out.clear();
        numbers.decimal(unscaled, scale);
        return against(second, secondRow);
    }

    /** Compares a value of a column of the given kind with one that is not NULL. */
    public int compare(Object first, Type.Kind kind, Column second, int secondRow) {
        out.clear();
        unpacked(first, kind);
        return against(second, secondRow);
    }

    private int against(Column column, int row) {
        out.endKey();
        cell(column, row);
        out.endKey();
        return out.compare(0, out, 1);
    }

    /** Writes a value that is not NULL. */
    void cell(Column column, int row) {
        Type.Kind kind = column.type().kind();
        if (!column.isPacked(row)) {
            unpacked(column.get(row), kind);
            return;
        }
        switch (kind) {
            case INTEGER -> numbers.integer(column.packed(row));
            case DECIMAL -> numbers.decimal(column.packed(row), column.scale(row));
            case TEXT, JSON, DATABASE -> text(column, row);
            case BOOLEAN -> out.put(FALSE + (int) column.packed(row));
            case DATE -> time(MOMENT, column.packed(row) * SECONDS_A_DAY, 0);
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> {
                timeTag(kind);
                numbers.decimal(column.packed(row), MICROS);
            }
            case UUID -> {
                out.put(UUID);
                copy(column, row);
            }
            case FLOAT, DOUBLE, BYTES, LIST, ANY -> object(column.get(row));
        }
    }

    /** Writes a value that is not NULL, with text in lower case. */
    void foldedCell(Column column, int row) {
        int start = out.length;
        cell(column, row);
        if (out.bytes[start] != TEXT) {
            return;
        }
        for (int at = start + 1; at < out.length - 1; at++) {
            byte unit = (byte) (out.bytes[at] - 1);
            if (unit < 0) {
                out.length = start;
                object(String.valueOf(column.get(row)).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
                return;
            } else if (unit >= 'A' && unit <= 'Z') {
                out.bytes[at] = (byte) (out.bytes[at] + 'a' - 'A');
            }
        }
    }

    private void unpacked(@Nullable Object value, Type.Kind kind) {
        if (value instanceof String special && kind != Type.Kind.ANY) {
            timeTag(kind);
            numbers.special(special);
        } else {
            object(value);
        }
    }

    private void timeTag(Type.Kind kind) {
        if (kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP) {
            out.put(MOMENT);
        } else if (kind == Type.Kind.TIMESTAMP_TZ) {
            out.put(INSTANT);
        } else if (kind == Type.Kind.TIME) {
            out.put(TIME);
        }
    }

    private void time(int tag, long seconds, int nanos) {
        out.put(tag);
        numbers.mixed(seconds, nanos, NANOS);
    }

    /** UTF-8 has no byte 255, so adding one to each frees the zero to end the text. */
    private void text(Column column, int row) {
        out.put(TEXT);
        int start = out.length;
        copy(column, row);
        byte[] bytes = out.bytes;
        for (int at = start; at < out.length; at++) {
            bytes[at]++;
        }
        out.put(END);
    }

    private void copy(Column column, int row) {
        out.makeRoom(column.length(row));
        column.copyBytes(row, out.bytes, out.length);
        out.length += column.length(row);
    }

    @SuppressWarnings("JavaLocalTimeGetNano")
    private void object(@Nullable Object value) {
        if (value instanceof String text) {
            out.put(TEXT);
            for (byte unit : text.getBytes(UTF_8)) {
                out.put(unit + 1);
            }
            out.put(END);
        } else if (value instanceof Long number) {
            numbers.integer(number);
        } else if (value instanceof BigDecimal number) {
            numbers.decimal(number);
        } else if (value instanceof Number number) {
            numbers.floating(number);
        } else if (value instanceof Boolean truth) {
            out.put(truth ? FALSE + 1 : FALSE);
        } else if (value instanceof LocalDate date) {
            time(MOMENT, date.toEpochDay() * SECONDS_A_DAY, 0);
        } else if (value instanceof LocalDateTime time) {
            Instant instant = time.toInstant(ZoneOffset.UTC);
            time(MOMENT, instant.getEpochSecond(), instant.getNano());
        } else if (value instanceof Instant instant) {
            time(INSTANT, instant.getEpochSecond(), instant.getNano());
        } else if (value instanceof LocalTime time) {
            time(TIME, time.toSecondOfDay(), time.getNano());
        } else if (value instanceof java.util.UUID id) {
            out.put(UUID);
            for (int index = 0; index < 2 * Long.BYTES; index++) {
                long half = index < Long.BYTES ? id.getMostSignificantBits() : id.getLeastSignificantBits();
                out.put((int) (half >>> (56 - 8 * (index % Long.BYTES))));
            }
        } else if (value instanceof byte[] bytes) {
            binary(bytes);
        } else {
            nested(value);
        }
    }

    private void binary(byte[] bytes) {
        out.put(BYTES);
        for (byte unit : bytes) {
            out.put(unit);
            if (unit == END) {
                out.put(1);
            }
        }
        out.put(END);
        out.put(END);
    }

    private void nested(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            out.put(LIST);
            elements.forEach(this::object);
            out.put(END);
        } else if (value instanceof Map<?, ?> members) {
            out.put(MAP);
            members.keySet().stream().map(String::valueOf).sorted().forEach(name -> {
                object(name);
                object(members.get(name));
            });
            out.put(END);
        } else {
            out.put(NESTED_NULL);
        }
    }
}
