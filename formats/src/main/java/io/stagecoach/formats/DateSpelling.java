package io.stagecoach.formats;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.ValueException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;

/** Rewrites dates of one pattern in ISO order, which leaves {@link Conversion} nothing to guess. */
final class DateSpelling {
    private final String pattern;
    private final DateTimeFormatter formatter;

    /** @throws IllegalArgumentException if the pattern can't spell a whole date */
    DateSpelling(String pattern) {
        this.pattern = pattern;
        try {
            formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            LocalDate day = LocalDate.of(2024, 11, 23);
            TemporalAccessor parsed =
                    formatter.parse(formatter.format(day.atTime(15, 4).atZone(ZoneOffset.UTC)));
            boolean partOfTime =
                    parsed.isSupported(ChronoField.HOUR_OF_AMPM) || parsed.isSupported(ChronoField.MINUTE_OF_HOUR);
            if (!day.equals(LocalDate.from(parsed))
                    || (partOfTime && parsed.query(TemporalQueries.localTime()) == null)) {
                throw new DateTimeException("the pattern loses part of a date");
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IllegalArgumentException(
                    "`dateFormat` \"" + pattern + "\" does not spell a whole date. Write it like dd/MM/yyyy or"
                            + " M/d/yyyy HH:mm, where MM is the month, mm the minute and HH the hour of 24.",
                    e);
        }
    }

    /** The date and whatever time the pattern has. A time of day that follows a pattern without one is kept as it is. */
    String respell(String text) {
        try {
            ParsePosition position = new ParsePosition(0);
            TemporalAccessor parsed = formatter.parse(text, position);
            String rest = text.substring(position.getIndex());
            LocalTime time = parsed.query(TemporalQueries.localTime());
            ZoneId zone = parsed.query(TemporalQueries.zone());
            if (time == null && (rest.isEmpty() || rest.startsWith(" ") || rest.startsWith("T"))) {
                return LocalDate.from(parsed) + rest;
            }
            if (time != null && rest.isEmpty()) {
                return zone == null
                        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(parsed)
                        : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(ZonedDateTime.from(parsed));
            }
            throw mismatch();
        } catch (DateTimeException e) {
            throw mismatch();
        }
    }

    private ValueException mismatch() {
        return new ValueException("it is no date of the `dateFormat` " + pattern);
    }
}
