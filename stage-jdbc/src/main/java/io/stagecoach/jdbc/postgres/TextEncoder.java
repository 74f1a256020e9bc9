package io.stagecoach.jdbc.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** Writes rows in COPY's text format. */
public final class TextEncoder implements RowEncoder {
    private static final byte[] NULL = {'\\', 'N'};
    private static final int FRACTION_BITS = 52;

    private final Column[] columns;
    private final Form[] forms;

    private enum Form {
        /** Text that never needs an escape. */
        PLAIN,
        ESCAPED,
        HEX_FLOAT
    }

    /** @param hexFloats whether to write floats in hexadecimal, which is exact and quick, but needs a server on Linux */
    public TextEncoder(Rows rows, Conversion conversion, boolean hexFloats) {
        List<Column> values =
                rows.encoded() == null ? rows.values() : rows.encoded().decode();
        columns = new Column[values.size()];
        forms = new Form[values.size()];
        for (int index = 0; index < columns.length; index++) {
            Column given = values.get(index);
            forms[index] = form(given.type().kind(), hexFloats);
            columns[index] = forms[index] == Form.HEX_FLOAT ? given : TextValues.of(given, conversion);
        }
    }

    private static Form form(Type.Kind kind, boolean hexFloats) {
        return switch (kind) {
            case FLOAT, DOUBLE -> hexFloats ? Form.HEX_FLOAT : Form.PLAIN;
            case BOOLEAN, INTEGER, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID -> Form.PLAIN;
            case TEXT, BYTES, JSON, DATABASE, LIST, ANY -> Form.ESCAPED;
        };
    }

    @Override
    public void encode(int row, CopyBuffer out) {
        for (int index = 0; index < columns.length; index++) {
            Column column = columns[index];
            if (column.isNull(row)) {
                out.putBytes(NULL);
            } else if (forms[index] == Form.HEX_FLOAT) {
                hexFloat(column.packed(row), out);
            } else {
                int start = out.size();
                out.putBytes(column, row);
                if (forms[index] == Form.ESCAPED) {
                    escapeFrom(start, out);
                }
            }
            out.putByte(index + 1 < columns.length ? '\t' : '\n');
        }
    }

    private static void escapeFrom(int start, CopyBuffer out) {
        byte[] bytes = out.array();
        int end = out.size();
        int first = start;
        while (first < end && !needsEscape(bytes[first])) {
            first++;
        }
        if (first == end) {
            return;
        }
        byte[] rest = Arrays.copyOfRange(bytes, first, end);
        out.truncate(first);
        for (byte next : rest) {
            if (needsEscape(next)) {
                out.putByte('\\');
            }
            out.putByte(next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : next);
        }
    }

    private static boolean needsEscape(byte next) {
        return next == '\\' || (next <= '\r' && (next == '\t' || next == '\n' || next == '\r'));
    }

    /** Writes a double as a whole number of 14 hexadecimal digits, times a power of two. */
    private static void hexFloat(long bits, CopyBuffer out) {
        double value = Double.longBitsToDouble(bits);
        if (value == 0 || !Double.isFinite(value)) {
            out.putBytes(Double.toString(value).getBytes(US_ASCII));
            return;
        }
        int exponent = Math.getExponent(value);
        long significand =
                (bits & ((1L << FRACTION_BITS) - 1)) | (exponent < Double.MIN_EXPONENT ? 0 : 1L << FRACTION_BITS);
        int power = Math.max(exponent, Double.MIN_EXPONENT) - FRACTION_BITS;
        if (value < 0) {
            out.putByte('-');
        }
        out.putShort('0' << Byte.SIZE | 'x');
        for (int shift = FRACTION_BITS; shift >= 0; shift -= 4) {
            out.putByte("0123456789abcdef".charAt((int) (significand >> shift) & 0xF));
        }
        out.putShort('p' << Byte.SIZE | (power < 0 ? '-' : '+'));
        int magnitude = Math.abs(power);
        for (int unit = magnitude < 100 ? 10 : 1000; unit > 0; unit /= 10) {
            out.putByte('0' + magnitude / unit % 10);
        }
    }
}
