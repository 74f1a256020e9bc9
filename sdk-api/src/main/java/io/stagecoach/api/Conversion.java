package io.stagecoach.api;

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
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts values between types, exactly or not at all; immutable. Get it from {@link Context#conversion}.
 *
 * <p>Two things round: digits beyond a bounded decimal's scale, half away from zero, and numbers with a fraction or an
 * exponent that become floating point. Empty text is NULL as any type but text, a database's own type and
 * {@link Type#ANY}. Text is read as people type it, unless it could mean two things.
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

    /** The zone of zoneless times, if the pipeline names one. */
    public Optional<ZoneId> timeZone() {
        return timeZone;
    }

    /**
     * A column of the given type, with NULL where a value failed. It shares the original's memory where it can.
     *
     * @throws StageException if a time zone is needed and there is none
     */
    public Column convert(Column column, Type type, Failures failures) {
        if (Sharing.fits(column, type)) {
            return column.as(type);
        }
        Shortcut shortcut = Shortcut.between(column.type(), type);
        ColumnBuilder converted = new ColumnBuilder(type, column.size());
        for (int row = 0; row < column.size(); row = converted.size()) {
            if (column.isNull(row)) {
                converted.add(column, row);
                continue;
            }
            if (shortcut != null) {
                shortcut.addRun(column, converted);
            }
            if (converted.size() == row) {
                addNext(column, converted, failures);
            }
        }
        return converted.build();
    }

    private void addNext(Column column, ColumnBuilder converted, Failures failures) {
        int row = converted.size();
        Object result = null;
        try {
            result = convert(column, row, converted.type());
        } catch (ValueException e) {
            failures.failed(row, String.valueOf(e.getMessage()));
        }
        if (result instanceof String special && Layout.of(converted.type().kind()) == Layout.PACKED) {
            converted.addSpecial(special);
        } else {
            converted.add(result);
        }
    }

    /**
     * One value as the given type: of the class that its kind names, a {@linkplain Column special value}, or NULL.
     *
     * @throws ValueException with the reason, if the type can't hold the value
     * @throws StageException if a time zone is needed and there is none
     */
    public @Nullable Object convert(Object given, Type type) {
        return convertCanonical(Values.canonical(given), type);
    }

    /**
     * How to write a JSON document as a value inside other JSON, so that it converts back {@linkplain Type#fromJson from
     * there} exactly. That is as it is, or as <code>{"$json":document}</code> if it would be taken for something else.
     */
    public static String markJson(String document) {
        return JsonMembers.write(document);
    }

    /** One row of a column, whose type tells a special value from text. */
    @Nullable
    Object convert(Column column, int row, Type type) {
        Object value = column.get(row);
        if (value == null || column.type().equals(type)) {
            return value;
        }
        if (column.type().isFromJson()) {
            value = JsonMembers.read(value, type);
            if (type.kind() == Type.Kind.JSON) {
                return value;
            }
        }
        Type.Kind from = column.type().kind();
        return value instanceof String special && Layout.of(from) == Layout.PACKED
                ? convertSpecial(special, from, type)
                : convertCanonical(value, type);
    }

    private @Nullable Object convertSpecial(String special, Type.Kind from, Type type) {
        Type.Kind to = type.kind();
        if (to == from) {
            return special;
        } else if (to == Type.Kind.JSON) {
            return JsonText.write(special);
        } else if (TextForm.keepsText(type)
                || (isFractional(from) && isFractional(to))
                || (isMoment(from) && isMoment(to) && special.endsWith("infinity"))) {
            return convertCanonical(special, type);
        }
        throw new ValueException("it is " + special);
    }

    private static boolean isFractional(Type.Kind kind) {
        return kind == Type.Kind.DECIMAL || kind == Type.Kind.DOUBLE || kind == Type.Kind.FLOAT;
    }

    private static boolean isMoment(Type.Kind kind) {
        return kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMP_TZ;
    }

    private @Nullable Object convertCanonical(Object given, Type type) {
        Object value = given;
        if (given instanceof String text && !TextForm.keepsText(type)) {
            value = TextForm.parse(text, type);
            if (value == null || value instanceof String) {
                return value;
            }
        }
        try {
            return switch (type.kind()) {
                case BOOLEAN -> Numbers.toBoolean(value);
                case INTEGER -> Numbers.toInteger(value, type);
                case FLOAT -> (float) Numbers.toFloating(value, true);
                case DOUBLE -> Numbers.toFloating(value, false);
                case DECIMAL -> Numbers.toDecimal(value, type);
                case DATE -> toDate(value);
                case TIME -> require(value, LocalTime.class);
                case TIMESTAMP -> toTimestamp(value);
                case TIMESTAMP_TZ -> toInstant(value);
                case TEXT, DATABASE -> toText(value, type);
                case JSON -> JsonText.write(value);
                case BYTES -> value instanceof UUID id ? Uuids.toBytes(id) : require(value, byte[].class);
                case UUID -> value instanceof byte[] bytes ? Uuids.ofBytes(bytes) : require(value, UUID.class);
                case LIST -> toList(value, type);
                case ANY -> value;
            };
        } catch (DateTimeException e) {
            throw Numbers.outOfRange();
        }
    }

    static <T> T require(Object value, Class<T> wanted) {
        if (!wanted.isInstance(value)) {
            Type type = Values.typeOf(value);
            throw new ValueException(
                    type.equals(Type.ANY)
                            ? "it is a " + (value instanceof List ? "list" : "map")
                            : "its type is " + type);
        }
        return wanted.cast(value);
    }

    private LocalDate toDate(Object value) {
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
        return value instanceof LocalDate date ? date.atStartOfDay() : require(value, LocalDateTime.class);
    }

    private Instant toInstant(Object value) {
        if (value instanceof Instant instant) {
            return instant;
        }
        LocalDateTime time = toTimestamp(value);
        List<ZoneOffset> offsets = zone().getRules().getValidOffsets(time);
        if (offsets.size() != 1) {
            throw new ValueException("clocks in " + zone() + (offsets.isEmpty() ? " skip it" : " show it twice"));
        }
        return time.toInstant(offsets.get(0));
    }

    private static String toText(Object value, Type type) {
        String text = TextForm.format(value);
        if (type.precision() > 0 && text.codePointCount(0, text.length()) > type.precision()) {
            throw new ValueException("it is longer than " + type.precision() + " characters");
        }
        return text;
    }

    private List<@Nullable Object> toList(Object value, Type type) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : require(value, List.class)) {
            try {
                elements.add(element == null ? null : convertCanonical(element, type.element()));
            } catch (ValueException e) {
                throw new ValueException("in element " + (elements.size() + 1) + ", " + e.getMessage());
            }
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
