package io.stagecoach.jdbc.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.jdbc.dialect.BitStrings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** Puts the rows of MySQL's binary protocol into columns. Numbers come least significant byte first. */
final class PacketDecoder {
    /** A row starts with one byte, and its bitmap of NULLs with two unused bits. */
    private static final int FIRST_NULL_BIT = 10;

    private static final int LONGEST_SHORT_LENGTH = 250;
    private static final int PACKED_DIGITS = 18;

    private final Form[] forms;
    private final int[] widths;

    private enum Form {
        SIGNED,
        UNSIGNED,
        FLOAT,
        DECIMAL,
        DATE,
        DATETIME,
        TIME,
        BITS,
        BYTES
    }

    PacketDecoder(ResultSetMetaData result) throws SQLException {
        forms = new Form[result.getColumnCount()];
        widths = new int[forms.length];
        for (int index = 0; index < forms.length; index++) {
            String declared = result.getColumnTypeName(index + 1);
            String base = MySqlTypes.base(declared);
            widths[index] = switch (base) {
                case "tinyint" -> 1;
                case "smallint", "year" -> 2;
                case "mediumint", "int", "integer", "float" -> 4;
                case "bigint", "double" -> 8;
                default -> 0;
            };
            forms[index] = switch (base) {
                case "float" -> Form.FLOAT;
                case "double" -> Form.SIGNED;
                case "decimal" -> Form.DECIMAL;
                case "date" -> Form.DATE;
                case "datetime", "timestamp" -> Form.DATETIME;
                case "time" -> Form.TIME;
                case "bit" -> Form.BITS;
                default ->
                    widths[index] == 0 ? Form.BYTES : MySqlTypes.unsigned(declared) ? Form.UNSIGNED : Form.SIGNED;
            };
        }
    }

    void decode(byte[] packet, BatchBuilder batch) throws SQLException {
        int position = (FIRST_NULL_BIT + forms.length + 7) / 8;
        for (int index = 0; index < forms.length; index++) {
            int bit = FIRST_NULL_BIT + index;
            if ((packet[bit >> 3] & (1 << (bit & 7))) != 0) {
                batch.column(index).addNull();
                continue;
            }
            int length = widths[index];
            if (length == 0) {
                length = packet[position++] & 0xFF;
                if (length > LONGEST_SHORT_LENGTH) {
                    int lengthBytes = length == 0xFC ? 2 : length == 0xFD ? 3 : 8;
                    length = (int) unsigned(packet, position, lengthBytes);
                    position += lengthBytes;
                }
            }
            decode(forms[index], packet, position, length, batch.column(index));
            position += length;
        }
        if (position != packet.length) {
            throw new SQLException("the server sent a row that does not match its columns");
        }
        batch.endRow();
    }

    private static void decode(Form form, byte[] packet, int position, int length, ColumnBuilder out) {
        switch (form) {
            case SIGNED -> {
                int unused = Long.SIZE - Byte.SIZE * length;
                out.addPacked(unsigned(packet, position, length) << unused >> unused);
            }
            case UNSIGNED -> unsignedNumber(unsigned(packet, position, length), length, out);
            case FLOAT ->
                out.addPacked(Double.doubleToRawLongBits(Float.intBitsToFloat((int) unsigned(packet, position, 4))));
            case DECIMAL -> decimal(packet, position, length, out);
            case DATE, DATETIME -> PacketTimes.date(packet, position, length, form == Form.DATETIME, out);
            case TIME -> PacketTimes.time(packet, position, length, out);
            case BITS -> bits(packet, position, length, out);
            case BYTES -> out.addBytes(packet, position, length);
        }
    }

    static long unsigned(byte[] packet, int position, int length) {
        long value = 0;
        for (int index = length - 1; index >= 0; index--) {
            value = value << 8 | (packet[position + index] & 0xFF);
        }
        return value;
    }

    private static void unsignedNumber(long value, int length, ColumnBuilder out) {
        if (length < Long.BYTES) {
            out.addPacked(value);
        } else if (value >= 0 && value < 1_000_000_000_000_000_000L) {
            out.addDecimal(value, 0);
        } else {
            out.add(new BigDecimal(Long.toUnsignedString(value)));
        }
    }

    private static void decimal(byte[] packet, int position, int length, ColumnBuilder out) {
        if (length > PACKED_DIGITS) {
            out.add(new BigDecimal(new String(packet, position, length, US_ASCII)));
            return;
        }
        boolean negative = packet[position] == '-';
        long unscaled = 0;
        int scale = 0;
        for (int index = negative ? 1 : 0; index < length; index++) {
            if (packet[position + index] == '.') {
                scale = length - index - 1;
            } else {
                unscaled = 10 * unscaled + (packet[position + index] - '0');
            }
        }
        out.addDecimal(negative ? -unscaled : unscaled, scale);
    }

    private static void bits(byte[] packet, int position, int length, ColumnBuilder out) {
        out.add(BitStrings.pad(new BigInteger(1, packet, position, length).toString(2), BitStrings.width(out.type())));
    }
}
