package io.stagecoach.api;

/** Rounds a decimal to the nearest double, by the method of Eisel and Lemire. */
final class NearestDouble {
    private static final int FRACTION_BITS = 52;
    private static final int MAX_BIASED_EXPONENT = 2046;

    private NearestDouble() {}

    /** {@code digits * 10^exponent}; NaN if that is no normal double, or too near a tie for 128 bits to decide. */
    static double of(long digits, int exponent) {
        if (digits == 0) {
            return 0;
        } else if (Math.abs(exponent) > PowerOfTen.MAX_EXPONENT) {
            return Double.NaN;
        }
        int zeros = Long.numberOfLeadingZeros(digits);
        long factor = digits << zeros;
        PowerOfTen power = PowerOfTen.of(exponent);
        long middle = power.productMiddle(factor);
        long top = power.productTop(factor, middle);
        int topBit = (int) (top >>> 63);
        int dropped = 10 + topBit;
        long half = 1L << (dropped - 1);
        // The product is within one unit of `middle` of the truth, which matters only right beside a tie.
        if (((middle + 2) >>> 2) == 0 && ((top - (middle >> 63)) & (2 * half - 1)) == half) {
            return Double.NaN;
        }
        long significand = ((top >>> (dropped - 1)) + 1) >>> 1;
        int biased = PowerOfTen.log2(exponent) + 63 - zeros + topBit + Double.MAX_EXPONENT;
        if (biased < 1 || biased >= MAX_BIASED_EXPONENT) {
            return Double.NaN;
        }
        // The significand's leading bit, and any carry from rounding, add to the exponent.
        return Double.longBitsToDouble(((biased - 1L) << FRACTION_BITS) + significand);
    }
}
