package io.stagecoach.api;

import java.util.Arrays;
import java.util.HexFormat;

/** Converts between a UUID's bytes and its usual text, which has four hyphens. */
final class UuidShortcuts {
    private static final int TEXT_LENGTH = 36;

    /** Where the two digits of each byte are in the text. */
    private static final int[] PLACES = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};

    private UuidShortcuts() {}

    static void read(Column column, ColumnBuilder converted) {
        byte[] id = new byte[PLACES.length];
        for (int row = converted.size(); row < column.size() && column.isPacked(row); row++) {
            if (column.length(row) != TEXT_LENGTH || !read(column.bytes, column.offsets[row], id)) {
                return;
            }
            converted.expectBytesPerRow(id.length);
            converted.addBytes(id, 0, id.length);
        }
    }

    private static boolean read(byte[] text, int start, byte[] id) {
        for (int index = 0; index < id.length; index++) {
            int high = text[start + PLACES[index]];
            int low = text[start + PLACES[index] + 1];
            if (!HexFormat.isHexDigit(high) || !HexFormat.isHexDigit(low)) {
                return false;
            }
            id[index] = (byte) (HexFormat.fromHexDigit(high) << 4 | HexFormat.fromHexDigit(low));
        }
        return text[start + 8] == '-' && text[start + 13] == '-' && text[start + 18] == '-' && text[start + 23] == '-';
    }

    static void write(Column column, ColumnBuilder converted) {
        HexFormat hex = HexFormat.of();
        byte[] text = new byte[TEXT_LENGTH];
        Arrays.fill(text, (byte) '-');
        for (int row = converted.size(); row < column.size() && column.isPacked(row); row++) {
            for (int index = 0; index < PLACES.length; index++) {
                byte unit = column.bytes[column.offsets[row] + index];
                text[PLACES[index]] = (byte) hex.toHighHexDigit(unit);
                text[PLACES[index] + 1] = (byte) hex.toLowHexDigit(unit);
            }
            converted.expectBytesPerRow(TEXT_LENGTH);
            converted.addBytes(text, 0, TEXT_LENGTH);
        }
    }
}
