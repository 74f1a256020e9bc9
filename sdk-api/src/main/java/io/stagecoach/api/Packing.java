package io.stagecoach.api;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** Turns numbers and times into their packed forms and back. */
final class Packing {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MAX_SECONDS = Long.MAX_VALUE / MICROS_PER_SECOND - 1;
    private static final int MAX_DIGITS = 18;

    private Packing() {}

    /** Adds the packed form of a value that is of the builder's kind, and tells whether it had one. */
    static boolean pack(Object value, ColumnBuilder builder) {
        if (value instanceof Long number) {
            builder.addPacked(number);
        } else if (value instanceof Boolean truth) {
            builder.addPacked(truth ? 1 : 0);
        } else if (value instanceof BigDecimal decimal) {
            return packDecimal(decimal, builder);
        } else if (value instanceof Number number) {
            builder.addPacked(Double.doubleToRawLongBits(number.doubleValue()));
        } else if (value instanceof LocalDate date) {
            builder.addPacked(date.toEpochDay());
        } else if (value instanceof LocalTime time) {
            return packTime(time.toSecondOfDay(), time.get(NANO_OF_SECOND), builder);
        } else if (value instanceof LocalDateTime time) {
            return packTime(time.toEpochSecond(ZoneOffset.UTC), time.get(NANO_OF_SECOND), builder);
        } else {
            Instant instant = (Instant) value;
            return packTime(instant.getEpochSecond(), instant.getNano(), builder);
        }
        return true;
    }

    private static boolean packDecimal(BigDecimal value, ColumnBuilder builder) {
        if ((long) value.precision() - Math.min(value.scale(), 0) > MAX_DIGITS || value.scale() > Byte.MAX_VALUE) {
            return false;
        }
        int scale = Math.max(value.scale(), 0);
        builder.addDecimal(value.scaleByPowerOfTen(scale).longValueExact(), scale);
        return true;
    }

    private static boolean packTime(long seconds, int nanos, ColumnBuilder builder) {
        if (nanos % 1000 != 0 || Math.abs(seconds) > MAX_SECONDS) {
            return false;
        }
        builder.addPacked(seconds * MICROS_PER_SECOND + nanos / 1000);
        return true;
    }

    static BigDecimal unpackDecimal(long unscaled, int scale) {
        return BigDecimal.valueOf(unscaled, scale);
    }

    static Object unpack(Type.Kind kind, long packed) {
        return switch (kind) {
            case BOOLEAN -> packed != 0;
            case INTEGER -> packed;
            case FLOAT -> (float) Double.longBitsToDouble(packed);
            case DOUBLE -> Double.longBitsToDouble(packed);
            case DATE -> LocalDate.ofEpochDay(packed);
            case TIME -> LocalTime.ofNanoOfDay(packed * 1000);
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(seconds(packed), nanos(packed), ZoneOffset.UTC);
            case TIMESTAMP_TZ -> Instant.ofEpochSecond(seconds(packed), nanos(packed));
            case DECIMAL, TEXT, BYTES, UUID, JSON, DATABASE, LIST, ANY ->
                throw new IllegalArgumentException(kind + " is not packed as one number");
        };
    }

    private static long seconds(long micros) {
        return Math.floorDiv(micros, MICROS_PER_SECOND);
    }

    private static int nanos(long micros) {
        return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
    }
}
