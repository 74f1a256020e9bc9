package io.stagecoach.formats;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates and times by a {@link DateTimeFormatter} pattern, strictly and with English names. */
public final class DatePattern {
    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 11, 23, 15, 0, 0, 0, ZoneOffset.UTC);

    private final String pattern;
    private final DateTimeFormatter formatter;

    /** @throws IllegalArgumentException if it is no pattern, or looks like one in SQL's notation */
    public DatePattern(String pattern) {
        this.pattern = pattern;
        String letters = pattern.replaceAll("'[^']*'", "");
        // These mean the week's year and the day of the year here, and would give wrong dates without an error.
        if ((letters.contains("Y") && !letters.contains("w")) || (letters.contains("D") && letters.contains("M"))) {
            throw invalid("Y is the year of a week and D the day of a year");
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            builder.appendPattern(pattern);
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
        formatter = builder.parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** @throws IllegalArgumentException if what the pattern reads is too little for the type */
    public void requireReads(Type type) {
        boolean reads;
        try {
            Object read = parse(formatter.format(SAMPLE));
            reads = (read instanceof LocalTime) == (type.kind() == Type.Kind.TIME);
        } catch (ValueException | DateTimeException e) {
            reads = false;
        }
        if (!reads) {
            throw invalid("it does not spell a whole " + type);
        }
    }

    /** A date, time, timestamp or instant, by what the pattern holds; null for blank text. */
    public @Nullable Object parse(String text) {
        if (text.isBlank()) {
            return null;
        }
        String stripped = text.strip();
        ParsePosition position = new ParsePosition(0);
        Object value = parseStart(stripped, position);
        if (position.getIndex() < stripped.length()) {
            throw mismatch();
        }
        return value;
    }

    /** The same for as much of the text as the pattern takes. */
    Object parseStart(String text, ParsePosition position) {
        try {
            TemporalAccessor parsed = formatter.parse(text, position);
            LocalDate date = parsed.query(TemporalQueries.localDate());
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null
                    && !parsed.isSupported(ChronoField.HOUR_OF_AMPM)
                    && !parsed.isSupported(ChronoField.MINUTE_OF_HOUR)) {
                return LocalDate.from(parsed);
            } else if (date == null) {
                return LocalTime.from(parsed);
            }
            return parsed.query(TemporalQueries.zone()) == null ? LocalDateTime.from(parsed) : Instant.from(parsed);
        } catch (DateTimeException e) {
            throw mismatch();
        }
    }

    public String format(TemporalAccessor value) {
        try {
            return formatter.format(value instanceof LocalDate date ? date.atStartOfDay() : value);
        } catch (DateTimeException e) {
            throw new ValueException("it lacks a part of the format " + pattern);
        }
    }

    ValueException mismatch() {
        return new ValueException("it does not fit the format " + pattern);
    }

    private IllegalArgumentException invalid(String reason) {
        return new IllegalArgumentException("the date format \"" + pattern + "\" can't be used: " + reason
                + ". Write it like dd/MM/yyyy HH:mm:ss.");
    }
}
