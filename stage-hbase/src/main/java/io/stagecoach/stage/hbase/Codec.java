package io.stagecoach.stage.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hbase.thirdparty.com.google.common.base.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Turns one field's values into bytes and back.
 *
 * @param type {@link Type#ANY} if nothing says what the field holds
 */
record Codec(String field, Type type, Encoding encoding) {
    /** Stands for NULL among encoded values, where null stands for an absent field. It is told by identity. */
    static final byte[] NULL = new byte[0];

    /** The length of every value, or 0 if that varies. */
    int width() {
        if (encoding == Encoding.TEXT) {
            return 0;
        }
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case INTEGER -> type.precision() / Byte.SIZE;
            case FLOAT, DATE -> Integer.BYTES;
            case DOUBLE, TIME, TIMESTAMP, TIMESTAMP_TZ -> Long.BYTES;
            case UUID -> 2 * Long.BYTES;
            case DECIMAL, TEXT, BYTES, JSON, DATABASE, LIST, ANY -> 0;
        };
    }

    private boolean isBinaryDecimal() {
        return encoding == Encoding.BINARY && type.kind() == Type.Kind.DECIMAL;
    }

    /** Each row's bytes; {@link #NULL}, null if the field is absent, or anything if the row failed. */
    byte[][] encode(Column given, Conversion conversion, Conversion.Failures failures) {
        Column typed = type.kind() == Type.Kind.ANY ? given : conversion.convert(given, type, failures);
        boolean binary = width() > 0 || isBinaryDecimal();
        Column stored = binary || typed.type().kind() == Type.Kind.BYTES
                ? typed
                : conversion.convert(typed, Type.TEXT, failures);
        boolean mixed = typed.type().kind() == Type.Kind.ANY;
        boolean untyped = encoding == Encoding.BINARY && type.kind() == Type.Kind.ANY;
        byte[][] values = new byte[given.size()][];
        for (int row = 0; row < values.length; row++) {
            if (stored.isNull(row)) {
                values[row] = given.isAbsent(row) ? null : NULL;
            } else if (binary) {
                values[row] = binary(stored, row, failures);
            } else if (mixed && typed.get(row) instanceof byte[] bytes) {
                values[row] = bytes;
            } else {
                if (untyped) {
                    requireNoBinaryForm(typed.get(row));
                }
                values[row] = bytesOf(stored, row);
            }
        }
        return values;
    }

    /** A type that is guessed from a batch would give one column cells of several forms, which nobody could read. */
    private void requireNoBinaryForm(@Nullable Object value) {
        if (!(value instanceof String || value instanceof byte[] || value instanceof List || value instanceof Map)) {
            throw new StageException(
                            "type-unknown",
                            "the input does not say what type \"" + field + "\" has, and its binary form depends on"
                                    + " that. Name the type in `types`.")
                    .atOption("types");
        }
    }

    private static byte[] bytesOf(Column column, int row) {
        if (!column.isPacked(row)) {
            Object value = column.get(row);
            return value instanceof byte[] bytes ? bytes : String.valueOf(value).getBytes(UTF_8);
        }
        byte[] bytes = new byte[column.length(row)];
        column.copyBytes(row, bytes, 0);
        return bytes;
    }

    private byte[] binary(Column column, int row, Conversion.Failures failures) {
        if (isBinaryDecimal() && column.get(row) instanceof BigDecimal number) {
            return Bytes.toBytes(number);
        }
        if (!column.isPacked(row)
                || (type.kind() == Type.Kind.DATE && column.packed(row) != (int) column.packed(row))) {
            failures.failed(row, "it has no binary form, which holds finite values and whole microseconds");
            return NULL;
        }
        if (type.kind() == Type.Kind.UUID) {
            return bytesOf(column, row);
        }
        long bits = column.packed(row);
        if (type.kind() == Type.Kind.BOOLEAN) {
            bits = -bits;
        } else if (type.kind() == Type.Kind.FLOAT) {
            bits = Float.floatToRawIntBits((float) Double.longBitsToDouble(bits));
        }
        byte[] bytes = new byte[width()];
        for (int index = bytes.length - 1; index >= 0; index--, bits >>= Byte.SIZE) {
            bytes[index] = (byte) bits;
        }
        return bytes;
    }

    /**
     * The values as a column. A field with no type is text where it is valid UTF-8, and bytes elsewhere.
     *
     * @param values null where there is no cell, which gives NULL, or an absent field if it has no type
     */
    Column decode(byte[][] values, Conversion conversion, Conversion.Failures failures) {
        boolean untyped = type.kind() == Type.Kind.ANY;
        boolean direct = width() > 0 || isBinaryDecimal() || type.kind() == Type.Kind.BYTES;
        ColumnBuilder column =
                untyped ? ColumnBuilder.inferring() : new ColumnBuilder(direct ? type : Type.TEXT, values.length);
        for (int row = 0; row < values.length; row++) {
            byte[] value = values[row];
            try {
                if (value == null && untyped) {
                    column.addAbsent();
                } else if (value == null) {
                    column.addNull();
                } else if (untyped) {
                    column.add(Utf8.isWellFormed(value) ? new String(value, UTF_8) : value);
                } else if (direct) {
                    addBinary(value, column, conversion);
                } else if (Utf8.isWellFormed(value)) {
                    column.addBytes(value, 0, value.length);
                } else {
                    throw new ValueException("it is not UTF-8; check `types` and the encoding");
                }
            } catch (ValueException e) {
                failures.failed(row, String.valueOf(e.getMessage()));
                column.addNull();
            }
        }
        return untyped || direct ? column.build() : conversion.convert(column.build(), type, failures);
    }

    private void addBinary(byte[] value, ColumnBuilder column, Conversion conversion) {
        if (isBinaryDecimal() ? value.length <= Integer.BYTES : width() > 0 && value.length != width()) {
            throw new ValueException("it has " + value.length + " bytes, and the binary form of that type has "
                    + (width() > 0 ? width() : "at least 5"));
        }
        switch (type.kind()) {
            case BYTES, UUID, TEXT, JSON, DATABASE, LIST, ANY -> column.addBytes(value, 0, value.length);
            case DECIMAL -> column.add(conversion.convert(Bytes.toBigDecimal(value), type));
            case BOOLEAN -> column.addBoolean(value[0] != 0);
            case FLOAT -> column.add(Bytes.toFloat(value));
            case INTEGER, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> {
                long bits = value[0];
                for (int index = 1; index < value.length; index++) {
                    bits = (bits << Byte.SIZE) | (value[index] & 0xff);
                }
                if (type.kind() == Type.Kind.TIME && (bits < 0 || bits >= TimeUnit.DAYS.toMicros(1))) {
                    throw new ValueException(bits + " microseconds are no time of day");
                }
                column.addPacked(bits);
            }
        }
    }
}
