package io.stagecoach.api;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The leading 128 bits of a power of ten, plus one. Each is worked out when first needed, to keep start-up short. */
record PowerOfTen(long high, long low) {
    static final int MAX_EXPONENT = 330;

    /** Threads may race to fill a place: they write equal values, and a record's fields are final. */
    private static final @Nullable PowerOfTen[] KNOWN = new PowerOfTen[2 * MAX_EXPONENT + 1];

    static PowerOfTen of(int exponent) {
        PowerOfTen power = KNOWN[exponent + MAX_EXPONENT];
        return power == null ? compute(exponent) : power;
    }

    private static PowerOfTen compute(int exponent) {
        BigInteger magnitude = BigInteger.TEN.pow(Math.abs(exponent));
        int shift = 127 - log2(exponent);
        BigInteger bits = exponent < 0 ? BigInteger.ONE.shiftLeft(shift).divide(magnitude) : magnitude.shiftLeft(shift);
        bits = bits.add(BigInteger.ONE);
        PowerOfTen power = new PowerOfTen(bits.shiftRight(64).longValue(), bits.longValue());
        KNOWN[exponent + MAX_EXPONENT] = power;
        return power;
    }

    /** The place of the highest bit of {@code 10^exponent}. */
    static int log2(int exponent) {
        return (exponent * 1_741_647) >> 19;
    }

    /** The second 64 bits of the 192-bit product with an unsigned factor. */
    long productMiddle(long factor) {
        return high * factor + multiplyHigh(low, factor);
    }

    /** The first 64 bits of that product, given the second. */
    long productTop(long factor, long middle) {
        long carry = middle + Long.MIN_VALUE < high * factor + Long.MIN_VALUE ? 1 : 0;
        return multiplyHigh(high, factor) + carry;
    }

    private static long multiplyHigh(long first, long second) {
        return Math.multiplyHigh(first, second) + ((first >> 63) & second) + ((second >> 63) & first);
    }
}
