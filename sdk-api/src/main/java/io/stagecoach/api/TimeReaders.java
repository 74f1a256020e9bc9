package io.stagecoach.api;

import static io.stagecoach.api.Shortcut.MISS;

/** The {@link TextReader}s of ISO dates and times, for the years 1 to 9999 and down to microseconds. */
final class TimeReaders {
    private static final int DATE_LENGTH = "2024-05-06".length();
    private static final int TIME_LENGTH = "07:08:09".length();
    private static final int FRACTION_DIGITS = 6;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int DAYS_BEFORE_1970 = 719_162;
    private static final int MAX_OFFSET_HOURS = 17;
    private static final int[] DAYS_BEFORE_MONTH = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};

    private TimeReaders() {}

    static TextReader of(Type.Kind kind) {
        if (kind == Type.Kind.DATE) {
            return new DateReader();
        } else if (kind == Type.Kind.TIME) {
            return new TimeReader();
        }
        return kind == Type.Kind.TIMESTAMP ? new TimestampReader() : new InstantReader();
    }

    private static final class DateReader extends TextReader {
        @Override
        long read(byte[] text, int start, int end) {
            return end - start == DATE_LENGTH ? days(text, start) : MISS;
        }
    }

    private static final class TimeReader extends TextReader {
        @Override
        long read(byte[] text, int start, int end) {
            return microsOfDay(text, start, end);
        }
    }

    private static final class TimestampReader extends TextReader {
        @Override
        long read(byte[] text, int start, int end) {
            return micros(text, start, end);
        }
    }

    private static final class InstantReader extends TextReader {
        @Override
        long read(byte[] text, int start, int end) {
            int zone = start + DATE_LENGTH + 1 + TIME_LENGTH;
            while (zone < end && text[zone] != 'Z' && text[zone] != '+' && text[zone] != '-') {
                zone++;
            }
            if (zone >= end) {
                return MISS;
            }
            long local = micros(text, start, zone);
            long offset = offsetSeconds(text, zone, end);
            return local == MISS || offset == MISS ? MISS : local - offset * MICROS_PER_SECOND;
        }
    }

    /** Reads Z, +02, +0530 or +05:30. */
    private static long offsetSeconds(byte[] text, int start, int end) {
        int length = end - start;
        if (text[start] == 'Z') {
            return length == 1 ? 0 : MISS;
        } else if (length != 3 && length != 5 && (length != 6 || text[start + 3] != ':')) {
            return MISS;
        }
        int hours = pair(text, start + 1);
        int minutes = length == 3 ? 0 : pair(text, end - 2);
        if ((hours | minutes) < 0 || hours > MAX_OFFSET_HOURS || minutes > 59) {
            return MISS;
        }
        return (hours * 60L + minutes) * (text[start] == '-' ? -60 : 60);
    }

    private static long micros(byte[] text, int start, int end) {
        int gap = start + DATE_LENGTH;
        if (end < gap || (end > gap && text[gap] != ' ' && text[gap] != 'T')) {
            return MISS;
        }
        long days = days(text, start);
        long time = end == gap ? 0 : microsOfDay(text, gap + 1, end);
        return days == MISS || time == MISS ? MISS : days * MICROS_PER_DAY + time;
    }

    private static long days(byte[] text, int start) {
        int century = pair(text, start);
        int yearOfCentury = pair(text, start + 2);
        int month = pair(text, start + 5);
        int day = pair(text, start + 8);
        int pastYears = 100 * century + yearOfCentury - 1;
        if ((century | yearOfCentury | pastYears | (month - 1) | (12 - month) | (day - 1)) < 0
                || text[start + 4] != '-'
                || text[start + 7] != '-') {
            return MISS;
        }
        // Arithmetic in place of branches: a branch that is first taken in a late row makes the JIT start again.
        int yearStart = daysIn(pastYears);
        int leapDay = daysIn(pastYears + 1) - yearStart - 365;
        int monthStart = DAYS_BEFORE_MONTH[month - 1] + (leapDay & ((2 - month) >>> 31));
        int monthEnd = DAYS_BEFORE_MONTH[month] + (leapDay & ((1 - month) >>> 31));
        return monthStart + day > monthEnd ? MISS : yearStart + monthStart + day - 1 - DAYS_BEFORE_1970;
    }

    private static int daysIn(int years) {
        return 365 * years + years / 4 - years / 100 + years / 400;
    }

    private static long microsOfDay(byte[] text, int start, int end) {
        int point = start + TIME_LENGTH;
        if (end < point || text[start + 2] != ':' || text[start + 5] != ':') {
            return MISS;
        }
        int hour = pair(text, start);
        int minute = pair(text, start + 3);
        int second = pair(text, start + 6);
        long fraction = end == point ? 0 : fraction(text, point, end);
        if ((hour | minute | second | (23 - hour) | (59 - minute) | (59 - second) | fraction) < 0) {
            return MISS;
        }
        return ((hour * 60L + minute) * 60 + second) * MICROS_PER_SECOND + fraction;
    }

    /** Microseconds; negative if they are not all there is. */
    private static long fraction(byte[] text, int point, int end) {
        int missing = FRACTION_DIGITS - (end - point - 1);
        return text[point] != '.' || missing < 0
                ? -1
                : TextReader.digits(text, point + 1, end) * NumberPacker.limit(missing);
    }

    /** The value of two digits; negative if they are anything else. */
    private static int pair(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (10 * tens + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
    }
}
