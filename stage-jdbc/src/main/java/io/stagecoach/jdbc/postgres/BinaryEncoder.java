package io.stagecoach.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.time.Instant;
import java.time.LocalTime;
import java.util.UUID;

/** Writes rows in COPY's binary format. */
final class BinaryEncoder implements RowEncoder {
    /** A signature, no flags and no extension. */
    static final byte[] HEADER = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0
    };

    static final int JSONB_VERSION = 1;

    private final Column[] columns;
    private final Form[] forms;

    /** How a packed value is written. */
    private enum Form {
        ONE_BYTE,
        TWO_BYTES,
        FOUR_BYTES,
        EIGHT_BYTES,
        FLOAT,
        NUMERIC,
        DATE,
        TIMESTAMP,
        BYTES,
        JSONB
    }

    BinaryEncoder(Rows rows) {
        columns = rows.values().toArray(new Column[0]);
        forms = new Form[columns.length];
        for (int index = 0; index < forms.length; index++) {
            forms[index] = form(rows.columns().get(index));
        }
    }

    private static Form form(TableColumn column) {
        int bits = column.type().precision();
        return switch (column.type().kind()) {
            case BOOLEAN -> Form.ONE_BYTE;
            case INTEGER ->
                bits == Short.SIZE ? Form.TWO_BYTES : bits == Integer.SIZE ? Form.FOUR_BYTES : Form.EIGHT_BYTES;
            case DOUBLE, TIME -> Form.EIGHT_BYTES;
            case FLOAT -> Form.FLOAT;
            case DECIMAL -> Form.NUMERIC;
            case DATE -> Form.DATE;
            case TIMESTAMP, TIMESTAMP_TZ -> Form.TIMESTAMP;
            case JSON -> column.declared().equals("jsonb") ? Form.JSONB : Form.BYTES;
            case TEXT, BYTES, UUID, DATABASE, LIST, ANY -> Form.BYTES;
        };
    }

    @Override
    public void encode(int row, CopyBuffer out) {
        out.putShort(columns.length);
        encodeValues(row, out);
    }

    void encodeValues(int row, CopyBuffer out) {
        for (int index = 0; index < columns.length; index++) {
            Column column = columns[index];
            if (column.isPacked(row)) {
                packed(forms[index], column, row, out);
            } else if (column.isNull(row)) {
                out.putInt(-1);
            } else {
                unpacked(forms[index], requireNonNull(column.get(row)), out);
            }
        }
    }

    private static void packed(Form form, Column column, int row, CopyBuffer out) {
        switch (form) {
            case ONE_BYTE -> {
                out.putInt(1);
                out.putByte((int) column.packed(row));
            }
            case TWO_BYTES -> {
                out.putInt(2);
                out.putShort((int) column.packed(row));
            }
            case FOUR_BYTES -> fourBytes((int) column.packed(row), out);
            case EIGHT_BYTES -> eightBytes(column.packed(row), out);
            case FLOAT -> fourBytes(Float.floatToRawIntBits((float) Double.longBitsToDouble(column.packed(row))), out);
            case NUMERIC -> Numerics.write(column.packed(row), column.scale(row), out);
            case DATE -> fourBytes((int) (column.packed(row) - Epoch.DAYS), out);
            case TIMESTAMP -> eightBytes(column.packed(row) - Epoch.MICROS, out);
            case BYTES -> {
                out.putInt(column.length(row));
                out.putBytes(column, row);
            }
            case JSONB -> {
                out.putInt(1 + column.length(row));
                out.putByte(JSONB_VERSION);
                out.putBytes(column, row);
            }
        }
    }

    /** Writes a value that {@link PostgresLimits} has let pass. */
    private static void unpacked(Form form, Object value, CopyBuffer out) {
        if (form == Form.NUMERIC) {
            Numerics.write(value, out);
        } else if (value instanceof String special) {
            boolean minus = special.startsWith("-");
            if (form == Form.DATE) {
                fourBytes(minus ? Integer.MIN_VALUE : Integer.MAX_VALUE, out);
            } else {
                eightBytes(
                        form != Form.TIMESTAMP ? Epoch.MICROS_PER_DAY : minus ? Long.MIN_VALUE : Long.MAX_VALUE, out);
            }
        } else if (value instanceof LocalTime time) {
            eightBytes((long) Math.rint(time.toNanoOfDay() / 1000.0), out);
        } else {
            Instant instant = Epoch.instant(value);
            eightBytes(Epoch.micros(instant.getEpochSecond() - Epoch.SECONDS, instant.getNano()), out);
        }
    }

    private static void fourBytes(int value, CopyBuffer out) {
        out.putLong(4L << 32 | (value & 0xFFFFFFFFL));
    }

    private static void eightBytes(long value, CopyBuffer out) {
        out.putInt(8);
        out.putLong(value);
    }
}
