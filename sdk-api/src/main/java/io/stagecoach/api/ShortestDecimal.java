package io.stagecoach.api;

/**
 * Finds the shortest decimal that reads back as a given float or double, by Giulietti's Schubfach method; for one
 * thread. The JDK's own digits differ between versions, and come as a string.
 */
final class ShortestDecimal {
    private long unscaled;
    private int scale;

    /** The digits found, with their sign and without trailing zeros. */
    long unscaled() {
        return unscaled;
    }

    int scale() {
        return scale;
    }

    /**
     * @param value a finite number other than zero
     * @param single whether it is a float
     */
    void find(double value, boolean single) {
        int fractionBits = single ? 23 : 52;
        long bits =
                single ? Float.floatToRawIntBits(Math.abs((float) value)) : Double.doubleToRawLongBits(Math.abs(value));
        int biased = (int) (bits >>> fractionBits);
        long fraction = bits & ((1L << fractionBits) - 1);
        search(
                biased == 0 ? fraction : fraction | (1L << fractionBits),
                Math.max(biased, 1) - fractionBits - (single ? Float.MAX_EXPONENT : Double.MAX_EXPONENT),
                fraction == 0 && biased > 1);
        while (unscaled % 10 == 0) {
            unscaled /= 10;
            scale--;
        }
        unscaled = value < 0 ? -unscaled : unscaled;
    }

    /** Scales the numbers that round to {@code significand * 2^exponent} so that one to ten integers lie among them. */
    private void search(long significand, int exponent, boolean nearerBelow) {
        scale = -((exponent * 1_262_611 - (nearerBelow ? 524_031 : 0)) >> 22);
        PowerOfTen power = PowerOfTen.of(scale);
        int shift = exponent + PowerOfTen.log2(scale) + 1;
        // These count in quarters. An odd significand loses ties, so the ends are not its own.
        long odd = significand & 1;
        long lowest = timesToOdd(power, (4 * significand - (nearerBelow ? 1 : 2)) << shift) + odd;
        long exact = timesToOdd(power, (4 * significand) << shift);
        long highest = timesToOdd(power, (4 * significand + 2) << shift) - odd;

        long below = exact / 4;
        long tenBelow = below / 10 * 10;
        boolean tenBelowFits = lowest <= 4 * tenBelow;
        if (below >= 10 && tenBelowFits != (4 * (tenBelow + 10) <= highest)) {
            unscaled = tenBelowFits ? tenBelow : tenBelow + 10;
            return;
        }
        boolean belowFits = lowest <= 4 * below;
        if (belowFits != (4 * (below + 1) <= highest)) {
            unscaled = belowFits ? below : below + 1;
        } else {
            unscaled = exact + (below & 1) > 4 * below + 2 ? below + 1 : below;
        }
    }

    /** The whole part of a product, made odd if there is a fraction, so that it compares as the exact product would. */
    private static long timesToOdd(PowerOfTen power, long factor) {
        long middle = power.productMiddle(factor);
        return power.productTop(factor, middle) | (middle >>> 1 == 0 ? 0 : 1);
    }
}
