package io.stagecoach.api;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people type them. The patterns see upper case with single spaces. */
final class TypedTime {
    private static final int MAX_LENGTH = 100;
    private static final String ADVICE = "; set `types` and `dateFormat` on the file-source";

    private static final String CLOCK = "(?<hour>\\d\\d?)(?=:| ?[AP]M|(?<=T\\d\\d)\\d{4})"
            + "(?:(?<colon>:?)(?<minute>\\d\\d)(?:\\k<colon>(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?)?"
            + "(?: ?(?<half>[AP]M))?(?: ?(?<zone>Z|UTC|GMT|[+-][\\d:]+))?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern MOMENT = Pattern.compile("(?<date>.+?)(?:(?:T|,? |(?<=日))" + CLOCK + ")?(?<era> BC)?");

    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<day>\\d\\d?)(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<year>\\d\\d|\\d{4})");
    private static final String NAMED_MONTH = "(?<month>[A-Z]{3,9})\\.?";
    private static final String ORDINAL_DAY = "(?<day>\\d\\d?)(?:ST|ND|RD|TH|\\.)?";
    private static final String LAST_YEAR = "(?<year>\\d\\d|\\d{4})";
    private static final Pattern[] DATES = {
        Pattern.compile("(?<year>[+-]?\\d{4,9})(?<mark>[-/.])(?<month>\\d\\d?|[A-Z]{3,9})\\k<mark>(?<day>\\d\\d?)"),
        Pattern.compile("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"),
        YEAR_LAST,
        Pattern.compile(ORDINAL_DAY + "[-/ ]?" + NAMED_MONTH + ",?[-/ ]?" + LAST_YEAR),
        Pattern.compile(NAMED_MONTH + "[-/ ]" + ORDINAL_DAY + "(?:, ?|[-/ ])" + LAST_YEAR),
        Pattern.compile(LAST_YEAR + "年 ?(?<month>\\d\\d?)月 ?(?<day>\\d\\d?)日")
    };

    private static final int MAX_HOURS = 838;
    private static final Pattern END_OF_DAY = Pattern.compile("24:00(?::00(?:\\.0+)?)?");
    private static final String AFTER_HOURS = ":[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6})?";
    private static final Pattern DURATION = Pattern.compile("(?<sign>-?)(?<hours>\\d{2,3})" + AFTER_HOURS);
    private static final Pattern ZERO_IN_DATE = Pattern.compile(
            "\\d{4}-(?:00-(?:[0-2]\\d|3[01])|(?:0\\d|1[0-2])-00)(?<time> (?:[01]\\d|2[0-3])" + AFTER_HOURS + ")?");

    private TypedTime() {}

    /** A {@code LocalDate}, {@code LocalDateTime}, {@code Instant}, or a special value: an infinity, or a zero month or day. */
    static Object parseMoment(String text, boolean withTime) {
        if (text.equalsIgnoreCase("infinity") || text.equalsIgnoreCase("+infinity")) {
            return "infinity";
        } else if (text.equalsIgnoreCase("-infinity")) {
            return "-infinity";
        }
        Matcher zero = ZERO_IN_DATE.matcher(text);
        if (zero.matches() && (withTime || zero.group("time") == null)) {
            return text;
        }
        Matcher moment = match(MOMENT, text, "it is not a date");
        LocalDate date = date(moment.group("date"), moment.group("era") != null);
        if (moment.group("hour") == null) {
            return date;
        }
        LocalDateTime time = date.atTime(time(moment));
        String zone = moment.group("zone");
        return zone == null ? time : time.toInstant(offset(zone));
    }

    /** A {@code LocalTime}, or a special value: the end of the day, or a duration that MySQL's time can hold. */
    static Object parseTime(String text) {
        if (END_OF_DAY.matcher(text).matches()) {
            return "24:00:00";
        }
        Matcher duration = DURATION.matcher(text);
        if (duration.matches()) {
            int hours = number(duration.group("hours"));
            if (hours <= MAX_HOURS && (hours > 23 || !duration.group("sign").isEmpty())) {
                return text;
            }
        }
        Matcher clock = match(TIME, text, "it is not a time of day");
        if (clock.group("zone") != null) {
            throw new ValueException("it has a time zone");
        }
        return time(clock);
    }

    private static Matcher match(Pattern pattern, String text, String otherwise) {
        if (text.length() <= MAX_LENGTH) {
            String upper = text.toUpperCase(Locale.ROOT);
            Matcher matcher = pattern.matcher(upper.contains("  ") ? upper.replaceAll(" +", " ") : upper);
            if (matcher.matches()) {
                return matcher;
            }
        }
        throw new ValueException(otherwise);
    }

    private static LocalDate date(String text, boolean beforeChrist) {
        for (Pattern pattern : DATES) {
            Matcher date = pattern.matcher(text);
            if (date.matches()) {
                int year = year(date.group("year"), beforeChrist);
                int month = month(date.group("month"));
                int day = Integer.parseInt(date.group("day"));
                boolean eitherOrder =
                        pattern.equals(YEAR_LAST) && !date.group("mark").equals(".");
                return eitherOrder ? inEitherOrder(year, day, month) : date(year, month, day);
            }
        }
        throw new ValueException("it is not a date");
    }

    private static LocalDate inEitherOrder(int year, int first, int second) {
        if (first != second && first <= 12 && second <= 12) {
            throw new ValueException(
                    "it could be " + date(year, second, first) + " or " + date(year, first, second) + ADVICE);
        }
        return date(year, Math.min(first, second), Math.max(first, second));
    }

    private static LocalDate date(int year, int month, int day) {
        try {
            return LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            throw new ValueException("there is no such day");
        }
    }

    private static int year(String digits, boolean beforeChrist) {
        if (digits.length() == 2) {
            throw new ValueException("its year could be 19" + digits + " or 20" + digits + ADVICE);
        }
        int year = Integer.parseInt(digits);
        if (beforeChrist && year < 1) {
            throw new ValueException("there is no such year");
        }
        return beforeChrist ? 1 - year : year;
    }

    private static int month(String text) {
        if (text.charAt(0) <= '9') {
            return Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text)) {
                return month.getValue();
            }
        }
        throw new ValueException("its month is not an English name");
    }

    private static LocalTime time(Matcher clock) {
        int hour = number(clock.group("hour"));
        int minute = number(clock.group("minute"));
        int second = number(clock.group("second"));
        String half = clock.group("half");
        if (minute > 59 || second > 59 || (half == null ? hour > 23 : hour < 1 || hour > 12)) {
            throw new ValueException("there is no such time of day");
        }
        if (half != null) {
            hour = hour % 12 + (half.equals("PM") ? 12 : 0);
        }
        return LocalTime.of(hour, minute, second, nanos(clock.group("fraction")));
    }

    private static int nanos(@Nullable String fraction) {
        if (fraction == null) {
            return 0;
        }
        String padded = fraction + "00000000";
        if (!padded.substring(9).replace("0", "").isEmpty()) {
            throw new ValueException("it is finer than a nanosecond");
        }
        return Integer.parseInt(padded.substring(0, 9));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static ZoneOffset offset(String zone) {
        try {
            return Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
        } catch (DateTimeException e) {
            throw new ValueException("there is no such offset from UTC");
        }
    }
}
