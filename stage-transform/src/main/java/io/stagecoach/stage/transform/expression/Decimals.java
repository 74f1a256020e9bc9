package io.stagecoach.stage.transform.expression;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact arithmetic on decimals: on their packed form where that has room, and within a bound on digits. */
final class Decimals {
    /** In place of an unscaled value, says that it has more than 18 digits. */
    static final long TOO_LARGE = Long.MIN_VALUE;

    static final int MAX_DIGITS = 1_000;

    private static final long PACKED_LIMIT = 1_000_000_000_000_000_000L;
    private static final int QUOTIENT_DIGITS = 16;

    private Decimals() {}

    /** A packed decimal's unscaled value at a scale that is no less than its own. */
    static long rescale(Vector value, int row, int scale) {
        long unscaled = value.packed(row);
        for (int step = value.scale(row); step < scale; step++) {
            if (Math.abs(unscaled) >= PACKED_LIMIT / 10) {
                return TOO_LARGE;
            }
            unscaled *= 10;
        }
        return unscaled;
    }

    static void calculate(char operator, Vector left, Vector right, int row, ColumnBuilder out) {
        if (left.isPacked(row) && right.isPacked(row) && addPacked(operator, left, right, row, out)) {
            return;
        }
        BigDecimal first = bounded((BigDecimal) left.ordinary(row));
        BigDecimal second = bounded((BigDecimal) right.ordinary(row));
        Arithmetic.requireDivisor(operator, second.signum() == 0);
        out.add(bounded(
                switch (operator) {
                    case '+' -> first.add(second);
                    case '-' -> first.subtract(second);
                    case '*' -> first.multiply(second);
                    case '/' -> divide(first, second);
                    case '%' ->
                        first.subtract(
                                first.divide(second, 0, RoundingMode.DOWN).multiply(second));
                    default -> first.divide(second, 0, RoundingMode.DOWN);
                }));
    }

    private static boolean addPacked(char operator, Vector left, Vector right, int row, ColumnBuilder out) {
        long result = TOO_LARGE;
        int scale = Math.max(left.scale(row), right.scale(row));
        if (operator == '*') {
            scale = left.scale(row) + right.scale(row);
            if (Math.abs((double) left.packed(row) * right.packed(row)) < 2.0 * PACKED_LIMIT) {
                result = left.packed(row) * right.packed(row);
            }
        } else if (operator != '/') {
            long first = rescale(left, row, scale);
            long second = rescale(right, row, scale);
            if (first != TOO_LARGE && second != TOO_LARGE) {
                result = Arithmetic.onIntegers(operator, first, second);
                scale = operator == Arithmetic.WHOLE_QUOTIENT ? 0 : scale;
            }
        }
        boolean fits = result > -PACKED_LIMIT && result < PACKED_LIMIT && scale <= Byte.MAX_VALUE;
        if (fits) {
            out.addDecimal(result, scale);
        }
        return fits;
    }

    /** Keeps at least 16 digits after the point and 16 significant ones, less the zeros that division adds. */
    private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        int magnitude = dividend.precision() - dividend.scale() - divisor.precision() + divisor.scale();
        int least = Math.max(0, dividend.scale() - divisor.scale());
        int scale = Math.max(least, QUOTIENT_DIGITS + Math.max(0, -magnitude));
        BigDecimal quotient =
                dividend.divide(divisor, scale, RoundingMode.HALF_UP).stripTrailingZeros();
        return quotient.scale() < least ? quotient.setScale(least, RoundingMode.UNNECESSARY) : quotient;
    }

    static BigDecimal bounded(BigDecimal value) {
        if (value.scale() > MAX_DIGITS || (long) value.precision() - value.scale() > MAX_DIGITS) {
            throw new ValueException(
                    "overflow: a number has more than " + MAX_DIGITS + " digits on a side of its point");
        }
        return value;
    }
}
