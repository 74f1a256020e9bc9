package io.stagecoach.api;

import java.util.UUID;

/** Decides whether a column's memory can serve unchanged under another type. */
final class Sharing {
    private Sharing() {}

    static boolean fits(Column column, Type type) {
        Type from = column.type();
        if (from.equals(type)) {
            return true;
        }
        return switch (type.kind()) {
            case INTEGER -> from.kind() == Type.Kind.INTEGER && integersFit(column, type.precision());
            case DECIMAL -> from.kind() == Type.Kind.DECIMAL && (type.precision() == 0 || decimalsFit(column, type));
            case DOUBLE -> from.kind() == Type.Kind.FLOAT;
            case TEXT, DATABASE -> TextForm.holdsText(from) && (type.precision() == 0 || textsFit(column, type));
            case ANY -> from.kind() == Type.Kind.LIST || from.kind() == Type.Kind.ANY;
            case BOOLEAN, FLOAT, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, BYTES, UUID, JSON, LIST -> false;
        };
    }

    private static boolean integersFit(Column column, int bits) {
        if (bits > column.type().precision()) {
            return true;
        }
        for (int row = 0; row < column.size(); row++) {
            if (column.isPacked(row) && !Numbers.fits(column.packed(row), bits)) {
                return false;
            }
        }
        return true;
    }

    private static boolean decimalsFit(Column column, Type type) {
        long limit = NumberPacker.limit(type.precision());
        for (int row = 0; row < column.size(); row++) {
            if (column.isPacked(row)
                    ? column.scale(row) != type.scale() || Math.abs(column.packed(row)) >= limit
                    : !column.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean textsFit(Column column, Type type) {
        for (int row = 0; row < column.size(); row++) {
            if (column.isPacked(row) ? !textFits(column, row, type.precision()) : !column.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    /** Whether packed text has at most so many characters. */
    static boolean textFits(Column column, int row, int characters) {
        int count = column.length(row);
        for (int at = column.offsets[row]; count > characters && at < column.offsets[row + 1]; at++) {
            if ((column.bytes[at] & 0xC0) == 0x80) {
                count--;
            }
        }
        return count <= characters;
    }
}
