package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.util.Arrays;
import java.util.Locale;

/** Compares values of one type, neither of them NULL; for one thread. */
final class Order {
    private final Type.Kind kind;
    private byte[] leftBytes = {};
    private byte[] rightBytes = {};

    Order(Type type) {
        kind = type.kind();
    }

    int compare(Vector left, Vector right, int row) {
        if (!left.isPacked(row) || !right.isPacked(row)) {
            return compareObjects(left.get(row), right.get(row));
        }
        return switch (kind) {
            case BOOLEAN, INTEGER, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ ->
                Long.compare(left.packed(row), right.packed(row));
            // Adding zero makes -0.0 equal to 0.0.
            case FLOAT, DOUBLE -> Double.compare(left.floating(row) + 0.0, right.floating(row) + 0.0);
            case DECIMAL -> compareDecimals(left, right, row);
            case TEXT, BYTES, UUID, JSON, DATABASE, LIST, ANY -> compareBytes(left, right, row);
        };
    }

    private int compareDecimals(Vector left, Vector right, int row) {
        int scale = Math.max(left.scale(row), right.scale(row));
        long first = Decimals.rescale(left, row, scale);
        long second = Decimals.rescale(right, row, scale);
        return first == Decimals.TOO_LARGE || second == Decimals.TOO_LARGE
                ? compareObjects(left.get(row), right.get(row))
                : Long.compare(first, second);
    }

    /** The order of UTF-8 is that of code points. */
    private int compareBytes(Vector left, Vector right, int row) {
        int leftLength = left.column().length(row & left.mask());
        int rightLength = right.column().length(row & right.mask());
        if (Math.max(leftLength, rightLength) > leftBytes.length) {
            leftBytes = new byte[2 * Math.max(leftLength, rightLength)];
            rightBytes = new byte[leftBytes.length];
        }
        left.column().copyBytes(row & left.mask(), leftBytes, 0);
        right.column().copyBytes(row & right.mask(), rightBytes, 0);
        return Arrays.compareUnsigned(leftBytes, 0, leftLength, rightBytes, 0, rightLength);
    }

    @SuppressWarnings("unchecked") // Both are of one kind.
    private int compareObjects(Object left, Object right) {
        if (kind == Type.Kind.ANY) {
            throw new ValueException("lists and maps can't be compared");
        } else if (left instanceof String || right instanceof String) {
            return Integer.compare(rank(left), rank(right));
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Where a special value lies, with all ordinary ones at 0. */
    private static int rank(Object value) {
        if (!(value instanceof String special)) {
            return 0;
        }
        return switch (special.toLowerCase(Locale.ROOT)) {
            case "-infinity" -> -2;
            case "0000-00-00", "0000-00-00 00:00:00" -> -1;
            case "infinity", "24:00:00" -> 1;
            case "nan" -> 2;
            default -> throw new ValueException(special + " can't be compared");
        };
    }
}
