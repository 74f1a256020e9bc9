package io.stagecoach.api;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Converts values between types, exactly or not at all; immutable. Get it from {@link Context#conversion}.
 *
 * <p>Two things round: digits beyond a bounded decimal's scale, half away from zero, and fractions that become floating
 * point. Empty text is NULL as any type that is not text.
 */
public final class Conversion {
    private final Optional<ZoneId> timeZone;

    /** Hears of each value of a column that could not be converted. */
    @FunctionalInterface
    public interface Failures {
        /** @param reason what is wrong with the value, such as {@code it is not a whole number} */
        void failed(int row, String reason);
    }

    /** @param timeZone the zone of zoneless times; without it, converting between those and instants stops the run */
    public Conversion(Optional<ZoneId> timeZone) {
        this.timeZone = timeZone;
    }

    /**
     * A column of the given type, with NULL where a value failed. It shares the original's memory where it can.
     *
     * @throws StageException if a time zone is needed and there is none
     */
    public Column convert(Column column, Type type, Failures failures) {
        if (column.type().equals(type)) {
            return column;
        }
        ColumnBuilder converted = new ColumnBuilder(type, column.size());
        for (int row = 0; row < column.size(); row++) {
            Object value = column.get(row);
            if (value == null) {
                converted.add(column, row);
                continue;
            }
            try {
                Object result = convert(value, type);
                if (result instanceof String special && Layout.of(type.kind()) == Layout.PACKED) {
                    converted.addSpecial(special);
                } else {
                    converted.add(result);
                }
            } catch (ValueException e) {
                converted.addNull();
                failures.failed(row, String.valueOf(e.getMessage()));
            }
        }
        return converted.build();
    }

    /**
     * One value as the given type: of the class that its kind names, a {@linkplain Column special value}, or NULL.
     *
     * @throws ValueException with the reason, if the type can't hold the value
     * @throws StageException if a time zone is needed and there is none
     */
    public @Nullable Object convert(Object given, Type type) {
        Object value = Values.canonical(given);
        if (value instanceof String text && !TextForm.isText(type)) {
            if (text.isBlank()) {
                return null;
            }
            value = TextForm.parse(text.strip(), type);
            if (value instanceof String) {
                return value;
            }
        }
        try {
            return switch (type.kind()) {
                case BOOLEAN -> toBoolean(value);
                case INTEGER -> toInteger(value, type);
                case FLOAT -> ((Number) require(value, Number.class)).floatValue();
                case DOUBLE -> ((Number) require(value, Number.class)).doubleValue();
                case DECIMAL -> toDecimal(value, type);
                case DATE -> toDate(value);
                case TIME -> require(value, LocalTime.class);
                case TIMESTAMP -> toTimestamp(value);
                case TIMESTAMP_TZ -> toInstant(value);
                case TEXT, JSON, DATABASE -> toText(value, type);
                case BYTES -> require(value, byte[].class);
                case UUID -> require(value, java.util.UUID.class);
                case LIST -> toList(value, type);
                case ANY -> value;
            };
        } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
            throw new ValueException("it is out of range");
        }
    }

    private static Object require(Object value, Class<?> wanted) {
        if (!wanted.isInstance(value)) {
            throw new ValueException("it is " + Values.typeOf(value));
        }
        return value;
    }

    private static Object toBoolean(Object value) {
        if (value instanceof Long number && (number == 0 || number == 1)) {
            return number == 1;
        }
        return require(value, Boolean.class);
    }

    private static Object toInteger(Object value, Type type) {
        long number = value instanceof Long exact ? exact : asDecimal(value).longValueExact();
        if (number >> (type.precision() - 1) != number >> 63) {
            throw new ValueException("it is out of range");
        }
        return number;
    }

    private static Object toDecimal(Object value, Type type) {
        BigDecimal number = asDecimal(value);
        if (type.precision() == 0) {
            return number;
        }
        number = number.setScale(type.scale(), RoundingMode.HALF_UP);
        if (number.precision() > type.precision()) {
            throw new ValueException("it is out of range");
        }
        return number;
    }

    private static BigDecimal asDecimal(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return value instanceof BigDecimal decimal
                ? decimal
                : new BigDecimal(require(value, Number.class).toString());
    }

    private Object toDate(Object value) {
        LocalDateTime time = toTimestamp(value);
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new ValueException("it has a time of day");
        }
        return time.toLocalDate();
    }

    private LocalDateTime toTimestamp(Object value) {
        if (value instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, zone());
        }
        return value instanceof LocalDate date
                ? date.atStartOfDay()
                : (LocalDateTime) require(value, LocalDateTime.class);
    }

    private Object toInstant(Object value) {
        if (value instanceof Instant) {
            return value;
        }
        LocalDateTime time = toTimestamp(value);
        List<ZoneOffset> offsets = zone().getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new ValueException("clocks in " + zone() + (offsets.isEmpty() ? " skip it" : " show it twice"));
        }
        return time.toInstant(offsets.get(0));
    }

    private static Object toText(Object value, Type type) {
        String text = TextForm.format(value);
        if (type.precision() > 0 && text.codePointCount(0, text.length()) > type.precision()) {
            throw new ValueException("it is longer than " + type.precision() + " characters");
        }
        return text;
    }

    private Object toList(Object value, Type type) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : (List<?>) require(value, List.class)) {
            elements.add(element == null ? null : convert(element, type.element()));
        }
        return Collections.unmodifiableList(elements);
    }

    private ZoneId zone() {
        return timeZone.orElseThrow(() -> new StageException(
                "time-zone-needed",
                "times with a zone meet times without one. Say which zone those are in with the pipeline setting"
                        + " `timeZone`, such as `timeZone: UTC`."));
    }
}
