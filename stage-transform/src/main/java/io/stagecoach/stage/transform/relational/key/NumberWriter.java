package io.stagecoach.stage.transform.relational.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Writes a number so that its bytes depend on its value alone, and are in its order: a tag that tells the size of its
 * floor, that floor, its fraction in pairs of digits, and a zero.
 */
final class NumberWriter {
    private static final int MINUS_INFINITY = 0x0F;
    private static final int LOW_SPECIAL = 0x10;
    private static final int HUGE_NEGATIVE = 0x11;
    private static final int MINUS_ONE = 0x1A;
    private static final int ZERO = 0x1B;
    private static final int HUGE_POSITIVE = 0x24;
    private static final int HIGH_SPECIAL = 0x25;
    private static final int INFINITY = 0x26;
    private static final int NOT_A_NUMBER = 0x27;
    private static final int MAX_PACKED_SCALE = 18;
    private static final int MAX_SCALE = 200_000;
    private static final long[] POWERS = IntStream.rangeClosed(0, MAX_PACKED_SCALE)
            .mapToLong(power -> BigInteger.TEN.pow(power).longValueExact())
            .toArray();

    private final KeyBytes out;

    NumberWriter(KeyBytes out) {
        this.out = out;
    }

    void integer(long value) {
        floor(value);
        out.put(0);
    }

    void decimal(long unscaled, int scale) {
        if (scale > MAX_PACKED_SCALE) {
            decimal(BigDecimal.valueOf(unscaled, scale));
        } else {
            mixed(Math.floorDiv(unscaled, POWERS[scale]), Math.floorMod(unscaled, POWERS[scale]), scale);
        }
    }

    /** Writes a whole number plus a fraction that has so many digits. */
    void mixed(long floor, long fraction, int digits) {
        floor(floor);
        long rest = digits % 2 == 0 ? fraction : fraction * 10;
        for (int left = digits + digits % 2 - 2; rest != 0; left -= 2) {
            long pair = rest / POWERS[left];
            out.put((int) pair + 1);
            rest -= pair * POWERS[left];
        }
        out.put(0);
    }

    void decimal(BigDecimal value) {
        if (Math.abs((long) value.scale()) > MAX_SCALE) {
            throw new ValueException("a number with an exponent beyond " + MAX_SCALE + " can't be compared");
        }
        BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
        floor(floor.toBigInteger());
        String fraction = value.subtract(floor).stripTrailingZeros().toPlainString();
        for (int at = "0.".length(); at < fraction.length(); at += 2) {
            int second = at + 1 < fraction.length() ? fraction.charAt(at + 1) - '0' : 0;
            out.put(10 * (fraction.charAt(at) - '0') + second + 1);
        }
        out.put(0);
    }

    /** Writes a {@code Float} or {@code Double} as the decimal that it is printed as, so that 0.1 is 0.1. */
    void floating(Number value) {
        if (Double.isFinite(value.doubleValue())) {
            decimal(new BigDecimal(value.toString()));
        } else {
            special(value.toString());
        }
    }

    /** A quicker form, for a field whose values are all floating point. */
    void bits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        out.put(ZERO);
        bigEndian(bits < 0 ? ~bits : bits | Long.MIN_VALUE, Long.BYTES);
    }

    /** Writes a number or time that only a database has. */
    void special(String text) {
        switch (text.toLowerCase(Locale.ROOT)) {
            case "-infinity" -> out.put(MINUS_INFINITY);
            case "infinity" -> out.put(INFINITY);
            case "nan" -> out.put(NOT_A_NUMBER);
            default -> {
                out.put(text.startsWith("-") || text.startsWith("0000") ? LOW_SPECIAL : HIGH_SPECIAL);
                for (byte unit : text.getBytes(UTF_8)) {
                    out.put(unit + 1);
                }
                out.put(0);
            }
        }
    }

    private void floor(long value) {
        int count = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / 8;
        out.put(value < 0 ? MINUS_ONE - count : ZERO + count);
        bigEndian(value, count);
    }

    private void floor(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            floor(value.longValue());
            return;
        }
        byte[] digits = value.toByteArray();
        out.put(value.signum() < 0 ? HUGE_NEGATIVE : HUGE_POSITIVE);
        bigEndian(value.signum() < 0 ? ~digits.length : digits.length, Integer.BYTES);
        for (byte digit : digits) {
            out.put(digit);
        }
    }

    private void bigEndian(long value, int count) {
        out.makeRoom(count);
        for (int shift = 8 * count - 8; shift >= 0; shift -= 8) {
            out.bytes[out.length++] = (byte) (value >>> shift);
        }
    }
}
