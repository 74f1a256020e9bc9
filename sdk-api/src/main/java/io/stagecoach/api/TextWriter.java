package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.UUID;

/** Spells numbers, dates and times in a buffer that it reuses; for one thread. */
final class TextWriter implements Shortcut {
    /** Holds the longest packed value, a decimal of scale 127. */
    private static final int CAPACITY = 132;

    private static final int MIN_PLAIN_EXPONENT = -4;
    private static final int MAX_PLAIN_EXPONENT = 14;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_FROM_MARCH_0000_TO_1970 = 719_468;

    private final byte[] buffer = new byte[CAPACITY];
    private final ShortestDecimal shortest = new ShortestDecimal();
    private int length;

    /** The text of a float, a double or a {@code java.time} value; of anything else, its {@code toString}. */
    static String spell(Object value) {
        TextWriter writer = new TextWriter();
        if (value instanceof Double || value instanceof Float) {
            writer.floating(((Number) value).doubleValue(), value instanceof Float);
        } else if (value instanceof LocalDate date) {
            writer.date(date.toEpochDay());
        } else if (value instanceof LocalTime time) {
            writer.time(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND), 1);
        } else if (value instanceof LocalDateTime time) {
            writer.timestamp(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND), false);
        } else if (value instanceof Instant instant) {
            writer.timestamp(instant.getEpochSecond(), instant.getNano(), true);
        } else {
            return value.toString();
        }
        return new String(writer.buffer, 0, writer.length, US_ASCII);
    }

    @Override
    public void addRun(Column column, ColumnBuilder converted) {
        int limit = converted.type().precision() == 0
                ? Integer.MAX_VALUE
                : converted.type().precision();
        boolean text = TextForm.holdsText(column.type());
        for (int row = converted.size(); row < column.size() && column.isPacked(row); row++) {
            if (text && Sharing.textFits(column, row, limit)) {
                converted.addBytes(column.bytes, column.offsets[row], column.length(row));
            } else if (!text && write(column, row) <= limit) {
                converted.expectBytesPerRow(length);
                converted.addBytes(buffer, 0, length);
            } else {
                return;
            }
        }
    }

    /** Spells a packed number or time, and returns its length. */
    private int write(Column column, int row) {
        length = 0;
        long packed = column.packed(row);
        Type.Kind kind = column.type().kind();
        switch (kind) {
            case BOOLEAN -> append(packed == 0 ? "false" : "true");
            case INTEGER -> decimal(packed, 0);
            case DECIMAL -> decimal(packed, column.scale(row));
            case FLOAT, DOUBLE -> floating(Double.longBitsToDouble(packed), kind == Type.Kind.FLOAT);
            case DATE -> date(packed);
            case TIME -> time((int) (packed / MICROS_PER_SECOND), nanos(packed), 1);
            case TIMESTAMP, TIMESTAMP_TZ ->
                timestamp(Math.floorDiv(packed, MICROS_PER_SECOND), nanos(packed), kind == Type.Kind.TIMESTAMP_TZ);
            case TEXT, BYTES, UUID, JSON, DATABASE, LIST, ANY ->
                throw new IllegalArgumentException(kind + " is not packed as one number");
        }
        return length;
    }

    private static int nanos(long micros) {
        return Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
    }

    private void decimal(long unscaled, int scale) {
        if (unscaled == Long.MIN_VALUE) {
            append(Long.toString(unscaled));
            return;
        } else if (unscaled < 0) {
            append('-');
        }
        long magnitude = Math.abs(unscaled);
        digits(magnitude, Math.max(digitCount(magnitude), scale + 1));
        if (scale > 0) {
            int point = length - scale;
            System.arraycopy(buffer, point, buffer, point + 1, scale);
            buffer[point] = '.';
            length++;
        }
    }

    private void floating(double value, boolean single) {
        if (value == 0 || !Double.isFinite(value)) {
            append(Double.toString(value));
            return;
        }
        shortest.find(value, single);
        int fractionDigits = digitCount(Math.abs(shortest.unscaled())) - 1;
        int exponent = fractionDigits - shortest.scale();
        boolean plain = exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT;
        int scale = plain ? shortest.scale() : fractionDigits;
        int zeros = Math.max(1 - scale, 0);
        decimal(shortest.unscaled() * NumberPacker.limit(zeros), scale + zeros);
        if (!plain) {
            append('E');
            decimal(exponent, 0);
        }
    }

    private void timestamp(long epochSecond, int nanos, boolean instant) {
        date(Math.floorDiv(epochSecond, SECONDS_PER_DAY));
        append(instant ? 'T' : ' ');
        time(Math.floorMod(epochSecond, SECONDS_PER_DAY), nanos, instant ? 3 : 1);
        if (instant) {
            append('Z');
        }
    }

    /** Counts in years that start in March, so that a leap day is the last of its year. */
    private void date(long epochDay) {
        long days = epochDay + DAYS_FROM_MARCH_0000_TO_1970;
        int quarterDays = 4 * Math.floorMod(days, DAYS_PER_400_YEARS) + 3;
        int quarterDaysOfCentury = (quarterDays % DAYS_PER_400_YEARS) | 3;
        int dayOfYear = quarterDaysOfCentury % 1461 / 4;
        int monthFromMarch = (5 * dayOfYear + 2) / 153;
        int nextYear = monthFromMarch / 10;
        long year = 400 * Math.floorDiv(days, DAYS_PER_400_YEARS)
                + 100L * (quarterDays / DAYS_PER_400_YEARS)
                + quarterDaysOfCentury / 1461
                + nextYear;
        if (year < 0 || year > 9999) {
            append(year < 0 ? '-' : '+');
        }
        digits(Math.abs(year), Math.max(digitCount(Math.abs(year)), 4));
        append('-');
        pair(monthFromMarch + 3 - 12 * nextYear);
        append('-');
        pair(dayOfYear - (153 * monthFromMarch + 2) / 5 + 1);
    }

    /** @param step how many digits of the fraction are written or left out together */
    private void time(int secondOfDay, int nanos, int step) {
        pair(secondOfDay / 3600);
        append(':');
        pair(secondOfDay / 60 % 60);
        append(':');
        pair(secondOfDay % 60);
        if (nanos > 0) {
            append('.');
            int first = length;
            digits(nanos, 9);
            while (buffer[length - 1] == '0') {
                length--;
            }
            length = first + (length - first + step - 1) / step * step;
        }
    }

    private static int digitCount(long magnitude) {
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude | 1)) * 1233) >>> 12;
        return (magnitude | 1) >= NumberPacker.limit(estimate) ? estimate + 1 : estimate;
    }

    private void digits(long magnitude, int count) {
        long rest = magnitude;
        for (int at = length + count - 1; at >= length; at--) {
            long tens = rest / 10;
            buffer[at] = (byte) ('0' + rest - 10 * tens);
            rest = tens;
        }
        length += count;
    }

    private void pair(int value) {
        buffer[length++] = (byte) ('0' + value / 10);
        buffer[length++] = (byte) ('0' + value % 10);
    }

    private void append(String ascii) {
        for (int index = 0; index < ascii.length(); index++) {
            append(ascii.charAt(index));
        }
    }

    private void append(char ascii) {
        buffer[length++] = (byte) ascii;
    }
}
