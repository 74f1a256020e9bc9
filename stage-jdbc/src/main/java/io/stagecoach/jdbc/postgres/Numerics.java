package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.ColumnBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * The binary form of {@code numeric}: four 16-bit numbers (how many digits there are, the power of the first, the sign
 * and the scale), then digits in base 10,000.
 */
final class Numerics {
    static final String NAN = "NaN";

    private static final int BASE = 10_000;
    private static final int NEGATIVE = 0x4000;
    private static final int NOT_A_NUMBER = 0xC000;
    private static final int INFINITE = 0xD000;
    private static final int MINUS_INFINITE = 0xF000;
    private static final int HEADER_BYTES = 8;
    private static final int PACKED_DIGITS = 18;
    private static final int MOST_PACKED_GROUPS = 6;
    private static final long[] TENS = new long[PACKED_DIGITS + 1];

    static {
        TENS[0] = 1;
        for (int power = 1; power < TENS.length; power++) {
            TENS[power] = 10 * TENS[power - 1];
        }
    }

    private Numerics() {}

    static void read(byte[] bytes, int position, ColumnBuilder out) {
        int count = CopyBuffer.shortAt(bytes, position) & 0xFFFF;
        int weight = CopyBuffer.shortAt(bytes, position + 2);
        int sign = CopyBuffer.shortAt(bytes, position + 4) & 0xFFFF;
        int scale = CopyBuffer.shortAt(bytes, position + 6);
        if (sign > NEGATIVE) {
            out.addSpecial(sign == NOT_A_NUMBER ? NAN : sign == INFINITE ? "Infinity" : "-Infinity");
            return;
        }
        // What the digits, read as one whole number, lack to be the unscaled value: a power of ten, from -3 up.
        int shift = 4 * (weight + 1 - count) + scale;
        if (4 * count + Math.max(shift, 0) > PACKED_DIGITS || scale > Byte.MAX_VALUE) {
            BigDecimal value = new BigDecimal(digits(bytes, position + HEADER_BYTES, count), scale - shift)
                    .setScale(scale, RoundingMode.UNNECESSARY);
            out.add(sign == NEGATIVE ? value.negate() : value);
            return;
        }
        long unscaled = 0;
        for (int digit = 0; digit < count; digit++) {
            unscaled = unscaled * BASE + CopyBuffer.shortAt(bytes, position + HEADER_BYTES + 2 * digit);
        }
        unscaled = shift >= 0 ? unscaled * TENS[shift] : unscaled / TENS[-shift];
        out.addDecimal(sign == NEGATIVE ? -unscaled : unscaled, scale);
    }

    private static BigInteger digits(byte[] bytes, int position, int count) {
        if (count <= 1) {
            return BigInteger.valueOf(count == 0 ? 0 : CopyBuffer.shortAt(bytes, position));
        }
        int high = count / 2;
        return digits(bytes, position, high)
                .multiply(BigInteger.TEN.pow(4 * (count - high)))
                .add(digits(bytes, position + 2 * high, count - high));
    }

    /** Writes a packed decimal, with its length before it. The server drops the leading and trailing zeros. */
    static void write(long unscaled, int scale, CopyBuffer out) {
        long magnitude = Math.abs(unscaled);
        int padding = -scale & 3;
        long last = magnitude % TENS[4 - padding] * TENS[padding];
        long rest = magnitude / TENS[4 - padding];
        int count = 1;
        while (count < MOST_PACKED_GROUPS && rest >= TENS[4 * (count - 1)]) {
            count++;
        }
        header(count, count - 1 - (scale + padding) / 4, unscaled < 0 ? NEGATIVE : 0, scale, out);
        int end = out.skip(2 * count);
        out.setShort(end - 2, (int) last);
        for (int digit = 2; digit <= count; digit++) {
            out.setShort(end - 2 * digit, (int) (rest % BASE));
            rest /= BASE;
        }
    }

    /** Writes a decimal that has no packed form, or a special value. */
    static void write(Object value, CopyBuffer out) {
        if (value instanceof String special) {
            int sign =
                    special.equalsIgnoreCase(NAN) ? NOT_A_NUMBER : special.startsWith("-") ? MINUS_INFINITE : INFINITE;
            header(0, 0, sign, 0, out);
            return;
        }
        BigDecimal number = (BigDecimal) value;
        int scale = Math.max(number.scale(), 0);
        int fractionGroups = (scale + 3) / 4;
        String digits = number.abs()
                .setScale(4 * fractionGroups, RoundingMode.UNNECESSARY)
                .unscaledValue()
                .toString();
        int count = (digits.length() + 3) / 4;
        header(count, count - 1 - fractionGroups, number.signum() < 0 ? NEGATIVE : 0, scale, out);
        for (int end = digits.length() - 4 * (count - 1); end <= digits.length(); end += 4) {
            out.putShort(Integer.parseInt(digits, Math.max(end - 4, 0), end, 10));
        }
    }

    private static void header(int count, int weight, int sign, int scale, CopyBuffer out) {
        out.putInt(HEADER_BYTES + 2 * count);
        out.putInt(count << 16 | (weight & 0xFFFF));
        out.putInt(sign << 16 | scale);
    }
}
