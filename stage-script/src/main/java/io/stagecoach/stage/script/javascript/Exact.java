package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.mozilla.javascript.ScriptRuntime;

/**
 * A decimal, an integer beyond 2^53, or a quotient of those.
 *
 * <p>Rhino takes any {@code Number} for a primitive, and works with its {@link #doubleValue}. That method refuses to
 * lose digits, so whatever {@link Operators} and {@link Builtins} don't do exactly is an error and never a wrong value.
 */
final class Exact extends Number implements Comparable<Exact> {
    private static final long serialVersionUID = 1;
    private static final int MAX_DIGITS = 10_000;
    private static final int DIGITS_OF_A_DOUBLE = 15;
    private static final BigInteger FIVE = BigInteger.valueOf(5);

    private final BigDecimal dividend;

    /** One, unless the number's digits never end. */
    private final BigInteger divisor;

    /** Whether the number was made from integers alone, so that it is an integer whenever it is whole. */
    private final boolean integral;

    private Exact(BigDecimal dividend, BigInteger divisor, boolean integral) {
        this.dividend = dividend;
        this.divisor = divisor;
        this.integral = integral;
    }

    static Exact decimal(BigDecimal value) {
        return new Exact(value, BigInteger.ONE, false);
    }

    static Exact integer(BigInteger value) {
        return new Exact(new BigDecimal(value), BigInteger.ONE, true);
    }

    /** A finite number. A fraction counts as the digits that it is written with. */
    static Exact of(Number number) {
        if (number instanceof Exact exact) {
            return exact;
        } else if (number instanceof BigInteger big) {
            return integer(big);
        }
        return Numbers.isInteger(number)
                ? new Exact(BigDecimal.valueOf(number.longValue()), BigInteger.ONE, true)
                : decimal(new BigDecimal(ScriptRuntime.toString(number.doubleValue())));
    }

    Exact plus(Exact other) {
        return quotient(scaled(other).add(other.scaled(this)), divisor.multiply(other.divisor), other);
    }

    Exact negate() {
        return new Exact(dividend.negate(), divisor, integral);
    }

    Exact times(Exact other) {
        return quotient(dividend.multiply(other.dividend), divisor.multiply(other.divisor), other);
    }

    /** @param other not zero */
    Exact dividedBy(Exact other) {
        BigDecimal below = other.scaled(this);
        BigDecimal above = scaled(other).scaleByPowerOfTen(below.scale());
        return quotient(
                below.signum() < 0 ? above.negate() : above,
                below.unscaledValue().abs(),
                other);
    }

    /** @param other not zero */
    Exact remainder(Exact other) {
        return quotient(scaled(other).remainder(other.scaled(this)), divisor.multiply(other.divisor), other);
    }

    Exact power(int exponent) {
        requireDigits((long) Math.abs(exponent) * (dividend.precision() + divisor.bitLength() / 3));
        Exact power = quotient(dividend.pow(Math.abs(exponent)), divisor.pow(Math.abs(exponent)), this);
        return exponent < 0 ? integer(BigInteger.ONE).dividedBy(power) : power;
    }

    Exact round(int scale, RoundingMode mode) {
        return new Exact(dividend.divide(new BigDecimal(divisor), scale, mode), BigInteger.ONE, integral);
    }

    int signum() {
        return dividend.signum();
    }

    boolean isWhole() {
        return ends() && (dividend.scale() <= 0 || dividend.stripTrailingZeros().scale() <= 0);
    }

    boolean isIntegral() {
        return integral && isWhole();
    }

    boolean ends() {
        return divisor.equals(BigInteger.ONE);
    }

    /** The number, if its digits end. */
    BigDecimal toDecimal() {
        if (!ends()) {
            throw new ValueException(
                    "the quotient " + approximate().round(MathContext.DECIMAL64).toPlainString()
                            + "... never ends. Round it with toFixed or Math.round, or give its field a type such as decimal(12,2)");
        }
        return dividend.scale() < 0 ? dividend.setScale(0, RoundingMode.UNNECESSARY) : dividend;
    }

    BigDecimal approximate() {
        return dividend.divide(new BigDecimal(divisor), MathContext.DECIMAL128);
    }

    String toText() {
        try {
            return toDecimal().toPlainString();
        } catch (ValueException e) {
            throw ScriptRuntime.rangeError(e.getMessage());
        }
    }

    @Override
    public int compareTo(Exact other) {
        return scaled(other).compareTo(other.scaled(this));
    }

    @Override
    public double doubleValue() {
        double nearest = (ends() ? dividend : approximate()).doubleValue();
        if (Math.abs(nearest) < Numbers.UNSAFE
                && (!ends()
                        || dividend.precision() <= DIGITS_OF_A_DOUBLE
                        || of(nearest).compareTo(this) == 0)) {
            return nearest;
        }
        throw ScriptRuntime.rangeError((ends() ? toText() : approximate().toPlainString())
                + " would lose digits here, where JavaScript works in floating point");
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public long longValue() {
        return (long) doubleValue();
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public String toString() {
        return ends() ? toText() : dividend.toPlainString() + "/" + divisor;
    }

    /** The dividend over the product of both divisors. */
    private BigDecimal scaled(Exact other) {
        return other.ends() ? dividend : dividend.multiply(new BigDecimal(other.divisor));
    }

    /** Cancels what it can, so that a divisor remains only if the digits never end. */
    private Exact quotient(BigDecimal above, BigInteger below, Exact other) {
        BigDecimal top = above;
        BigInteger rest = below;
        if (!below.equals(BigInteger.ONE)) {
            rest = below.shiftRight(below.getLowestSetBit());
            while (rest.mod(FIVE).signum() == 0) {
                rest = rest.divide(FIVE);
            }
            rest = rest.divide(rest.gcd(above.unscaledValue()));
            top = above.divide(new BigDecimal(below.divide(rest)));
        }
        requireDigits(Math.max(top.precision(), Math.abs((long) top.scale())) + rest.bitLength() / 3);
        return new Exact(top, rest, integral && other.integral);
    }

    private static void requireDigits(long digits) {
        if (digits > MAX_DIGITS) {
            throw ScriptRuntime.rangeError("the exact result has more than " + MAX_DIGITS + " digits");
        }
    }
}
