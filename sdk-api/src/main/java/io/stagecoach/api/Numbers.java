package io.stagecoach.api;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** The rules by which one number or boolean becomes another. */
final class Numbers {
    /** Below this, every whole number is a float. */
    static final double WHOLE_FLOATS = 0x1p24;

    /** Below this, every whole number is a double. */
    static final double WHOLE_DOUBLES = 0x1p53;

    // PostgreSQL's limits, which are the widest in use.
    private static final int MAX_WHOLE_DIGITS = 131_072;
    private static final int MAX_SCALE = 16_383;

    /** An exponent is written out in zeros up to here, which covers every double. */
    private static final int MAX_ZEROS = 400;

    private static final int LONG_DIGITS = 19;

    private Numbers() {}

    static ValueException outOfRange() {
        return new ValueException("it is out of range");
    }

    static boolean fits(long number, int bits) {
        return number >> (bits - 1) == number >> 63;
    }

    /** Whether a {@code long} holds the number. */
    static boolean isLong(double number) {
        return number == Math.rint(number) && number >= -0x1p63 && number < 0x1p63;
    }

    /** Whether the number can be written out in full, and rounded, in little time. */
    static boolean isWithinLimits(BigDecimal number) {
        return number.scale() <= MAX_SCALE && wholeDigits(number) <= MAX_WHOLE_DIGITS;
    }

    static boolean toBoolean(Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        }
        BigDecimal number = asDecimal(value);
        if (number.signum() != 0 && number.compareTo(BigDecimal.ONE) != 0) {
            throw new ValueException("it is neither 0 nor 1");
        }
        return number.signum() != 0;
    }

    static long toInteger(Object value, Type type) {
        long number = value instanceof Long exact ? exact : toLong(asDecimal(value));
        if (!fits(number, type.precision())) {
            throw outOfRange();
        }
        return number;
    }

    private static long toLong(BigDecimal number) {
        if (wholeDigits(number) > LONG_DIGITS) {
            throw outOfRange();
        } else if (!isWhole(number)) {
            throw new ValueException("it is not a whole number");
        } else if (number.toBigInteger().bitLength() >= Long.SIZE) {
            throw outOfRange();
        }
        return number.longValue();
    }

    /** A {@code BigDecimal}, or the special value for NaN or an infinity. */
    static Object toDecimal(Object value, Type type) {
        if (isFloating(value) && !Double.isFinite(((Number) value).doubleValue())) {
            return value.toString();
        }
        BigDecimal number = asDecimal(value);
        if (type.precision() == 0) {
            return number.scale() < 0 && number.scale() >= -MAX_ZEROS ? number.setScale(0) : number;
        }
        if (number.signum() != 0 && wholeDigits(number) > (long) type.precision() - type.scale()) {
            throw outOfRange();
        }
        number = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (number.precision() > type.precision()) {
            throw outOfRange();
        }
        return number;
    }

    /** @param single whether the result must be a float */
    static double toFloating(Object value, boolean single) {
        if (isFloating(value)) {
            double number = ((Number) value).doubleValue();
            return single && Double.isFinite(number) ? narrow(number) : number;
        }
        BigDecimal number = asDecimal(value);
        double rounded = round(number, single);
        if (number.scale() >= 0) {
            requireSameWholeNumber(number, rounded, single, value instanceof Long);
        }
        return rounded;
    }

    /** The nearest float or double, which must not be an overflow or an underflow to zero. */
    static double round(BigDecimal number, boolean single) {
        return requireInRange(single ? number.floatValue() : number.doubleValue(), number.signum() == 0);
    }

    private static double narrow(double number) {
        double rounded = requireInRange((float) number, number == 0);
        if (Math.abs(number) < WHOLE_DOUBLES && isLong(number)) {
            requireSameWholeNumber(BigDecimal.valueOf((long) number), rounded, true, false);
        }
        return rounded;
    }

    private static double requireInRange(double rounded, boolean zero) {
        if (Double.isInfinite(rounded)) {
            throw outOfRange();
        } else if (rounded == 0 && !zero) {
            throw new ValueException("it is too near zero");
        }
        return rounded;
    }

    /** An integer must be held exactly. Any other whole number may also be just how the rounded one is written. */
    private static void requireSameWholeNumber(BigDecimal number, double rounded, boolean single, boolean integer) {
        if (Math.abs(rounded) >= (single ? WHOLE_FLOATS : WHOLE_DOUBLES)
                && isWhole(number)
                && new BigDecimal(rounded).compareTo(number) != 0
                && (integer || shortest(rounded, single).compareTo(number) != 0)) {
            throw new ValueException("a " + (single ? Type.FLOAT : Type.DOUBLE) + " can't hold all its digits");
        }
    }

    private static BigDecimal asDecimal(Object value) {
        if (value instanceof Long number) {
            return BigDecimal.valueOf(number);
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (isFloating(value)) {
            double number = ((Number) value).doubleValue();
            if (!Double.isFinite(number)) {
                throw new ValueException("it is " + number);
            }
            return isLong(number) ? BigDecimal.valueOf((long) number) : shortest(number, value instanceof Float);
        }
        BigDecimal number = Conversion.require(value, BigDecimal.class);
        if (!isWithinLimits(number)) {
            throw outOfRange();
        }
        return number.signum() == 0 && number.scale() < 0 ? BigDecimal.ZERO : number;
    }

    private static BigDecimal shortest(double number, boolean single) {
        ShortestDecimal shortest = new ShortestDecimal();
        shortest.find(number, single);
        return BigDecimal.valueOf(shortest.unscaled(), shortest.scale());
    }

    private static boolean isFloating(Object value) {
        return value instanceof Double || value instanceof Float;
    }

    private static boolean isWhole(BigDecimal number) {
        return number.scale() <= 0 || number.setScale(0, RoundingMode.DOWN).compareTo(number) == 0;
    }

    private static long wholeDigits(BigDecimal number) {
        return (long) number.precision() - number.scale();
    }
}
