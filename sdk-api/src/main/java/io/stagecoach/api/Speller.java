package io.stagecoach.api;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts by a {@link Spelling}, on the calendar of {@link Date}; for one thread. A time is a count of milliseconds since
 * 1970. Zoneless times are in the pipeline's zone, or else UTC.
 */
@SuppressWarnings("JavaUtilDate")
public final class Speller {
    private static final int NANOS_A_MILLI = 1_000_000;

    private final Spelling spelling;
    private final Conversion conversion;
    private final ZoneId rowZone;
    private final ZoneId textZone;
    private final boolean readsUsualTimes;
    private final Map<String, SimpleDateFormat> formats = new HashMap<>();
    private @Nullable Calendar calendar;

    /** @throws StageException if there is no such zone */
    public Speller(Spelling spelling, Conversion conversion) {
        this.spelling = spelling;
        this.conversion = conversion;
        this.rowZone = conversion.timeZone().orElse(ZoneOffset.UTC).normalized();
        this.textZone = spelling.timeZone().map(Speller::zone).orElse(rowZone).normalized();
        this.readsUsualTimes = spelling.timestampFormat().equals(UsualTimes.TIMESTAMP)
                && spelling.dateFormat().equals(UsualTimes.DATE);
    }

    /** @throws StageException if there is no such zone */
    public static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new StageException("bad-option", "there is no time zone \"" + name + "\"");
        }
    }

    /** Whether the value is a date, a time of day or either timestamp. */
    public static boolean isTime(Object value) {
        return value instanceof LocalDateTime
                || value instanceof LocalDate
                || value instanceof Instant
                || value instanceof LocalTime;
    }

    /** A value that {@link #isTime}, without what it has beyond milliseconds. A time of day falls on 1 January 1970. */
    public long millis(Object time) {
        if (time instanceof Instant instant) {
            return instant.toEpochMilli();
        }
        LocalDateTime local = time instanceof LocalDate date
                ? date.atStartOfDay()
                : time instanceof LocalTime clock ? clock.atDate(LocalDate.EPOCH) : (LocalDateTime) time;
        if (rowZone instanceof ZoneOffset offset && UsualTimes.covers(local)) {
            return local.toInstant(offset).toEpochMilli();
        }
        Calendar fields = calendar();
        fields.clear();
        fields.set(
                local.getYear(),
                local.getMonthValue() - 1,
                local.getDayOfMonth(),
                local.getHour(),
                local.getMinute(),
                local.getSecond());
        return fields.getTimeInMillis() + local.getNano() / NANOS_A_MILLI;
    }

    /** What the pipeline's clocks show at that time. */
    public LocalDateTime local(long millis) {
        LocalDateTime usual = rowZone instanceof ZoneOffset offset ? UsualTimes.local(millis, offset) : null;
        if (usual != null) {
            return usual;
        }
        Calendar fields = calendar();
        fields.setTimeInMillis(millis);
        int year = fields.get(Calendar.YEAR);
        return LocalDate.of(
                        fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        fields.get(Calendar.MONTH) + 1,
                        1)
                .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1)
                .atTime(
                        fields.get(Calendar.HOUR_OF_DAY),
                        fields.get(Calendar.MINUTE),
                        fields.get(Calendar.SECOND),
                        fields.get(Calendar.MILLISECOND) * NANOS_A_MILLI);
    }

    /** A time in the pattern for a date, for a time of day, or else for a timestamp. */
    public String format(long millis, Type.Kind kind) {
        String pattern = kind == Type.Kind.DATE
                ? spelling.dateFormat()
                : kind == Type.Kind.TIME ? spelling.timeFormat() : spelling.timestampFormat();
        String usual = textZone instanceof ZoneOffset offset ? UsualTimes.format(millis, offset, pattern) : null;
        return usual != null ? usual : formatOf(pattern).format(new Date(millis));
    }

    /**
     * The time at the start of the text, by the first pattern that fits.
     *
     * @throws ValueException if none does
     */
    public long parse(String text) {
        LocalDateTime usual = readsUsualTimes ? UsualTimes.parse(text) : null;
        if (usual != null && textZone instanceof ZoneOffset offset) {
            return usual.toInstant(offset).toEpochMilli();
        }
        List<String> patterns =
                new ArrayList<>(List.of(spelling.timestampFormat(), spelling.dateFormat(), spelling.timeFormat()));
        patterns.addAll(spelling.otherFormats());
        return parse(text, patterns);
    }

    /** The same by other patterns. */
    public long parse(String text, List<String> patterns) {
        for (String pattern : patterns) {
            SimpleDateFormat format = formatOf(pattern);
            Date time = read(format, text, true);
            if (time != null) {
                // A field out of range must neither roll over, nor let a shorter pattern drop the time of day.
                if (read(format, text, false) == null) {
                    throw new ValueException("there is no such date or time");
                }
                return time.getTime();
            }
        }
        throw new ValueException("it fits none of the patterns " + String.join(", ", patterns));
    }

    private static @Nullable Date read(SimpleDateFormat format, String text, boolean lenient) {
        // Reading a zone's name makes it the format's own.
        TimeZone zone = format.getTimeZone();
        format.setLenient(lenient);
        Date time = format.parse(text, new ParsePosition(0));
        format.setTimeZone(zone);
        return time;
    }

    /** Any value of a row as text. */
    public String text(Object value) {
        if (value instanceof String text) {
            return text;
        } else if (isTime(value)) {
            return format(millis(value), Values.typeOf(value).kind());
        } else if (value instanceof byte[] bytes) {
            return new String(bytes, spelling.encoding());
        }
        String text = String.valueOf(conversion.convert(value, Type.TEXT));
        return value instanceof Double || value instanceof Float ? asDatabasesDo(text) : text;
    }

    /** Without a fraction of zero, and with a signed exponent of two digits or more. */
    private static String asDatabasesDo(String floating) {
        int mark = floating.indexOf('E');
        String digits = mark < 0 ? floating : floating.substring(0, mark);
        String whole = digits.endsWith(".0") ? digits.substring(0, digits.length() - 2) : digits;
        return mark < 0
                ? whole
                : whole + String.format(Locale.ROOT, "e%+03d", Integer.parseInt(floating.substring(mark + 1)));
    }

    public byte[] bytes(String text) {
        return text.getBytes(spelling.encoding());
    }

    private Calendar calendar() {
        if (calendar == null) {
            calendar = new GregorianCalendar(TimeZone.getTimeZone(rowZone), Locale.ROOT);
        }
        return calendar;
    }

    private SimpleDateFormat formatOf(String pattern) {
        SimpleDateFormat format = formats.get(pattern);
        if (format == null) {
            try {
                format = new SimpleDateFormat(pattern, Locale.ENGLISH);
            } catch (IllegalArgumentException e) {
                throw new StageException(
                        "bad-option", "\"" + pattern + "\" is no pattern for times: " + e.getMessage());
            }
            format.setTimeZone(TimeZone.getTimeZone(textZone));
            formats.put(pattern, format);
        }
        return format;
    }
}
