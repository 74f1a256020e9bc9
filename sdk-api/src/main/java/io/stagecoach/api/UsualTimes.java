package io.stagecoach.api;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The default patterns of a {@link Spelling}, several times as fast as {@code SimpleDateFormat}. Each method gives null
 * where that or its calendar must decide.
 */
final class UsualTimes {
    static final String TIMESTAMP = "yyyy-MM-dd HH:mm:ss";
    static final String DATE = "yyyy-MM-dd";

    // Before these years the calendar of Date is the Julian, and after them a year has five digits.
    private static final int FIRST_YEAR = 1583;
    private static final int LAST_YEAR = 9999;

    private UsualTimes() {}

    static boolean covers(LocalDateTime time) {
        return time.getYear() >= FIRST_YEAR && time.getYear() <= LAST_YEAR;
    }

    static @Nullable LocalDateTime local(long millis, ZoneOffset offset) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                Math.floorDiv(millis, 1000), Math.floorMod(millis, 1000) * 1_000_000, offset);
        return covers(time) ? time : null;
    }

    /** Reads text that has the very form of one of the two patterns. */
    static @Nullable LocalDateTime parse(String text) {
        if (text.length() != DATE.length() && text.length() != TIMESTAMP.length()) {
            return null;
        }
        int[] fields = new int[6];
        for (int place = 0, field = 0; place < text.length(); place++) {
            char found = text.charAt(place);
            char wanted = TIMESTAMP.charAt(place);
            if (wanted >= 'A' && found >= '0' && found <= '9') {
                fields[field] = 10 * fields[field] + found - '0';
            } else if (wanted < 'A' && found == wanted) {
                field++;
            } else {
                return null;
            }
        }
        try {
            LocalDateTime time = LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
            return covers(time) ? time : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    static @Nullable String format(long millis, ZoneOffset offset, String pattern) {
        LocalDateTime time = pattern.equals(TIMESTAMP) || pattern.equals(DATE) ? local(millis, offset) : null;
        if (time == null) {
            return null;
        }
        int[] fields = {
            time.getYear(),
            time.getMonthValue(),
            time.getDayOfMonth(),
            time.getHour(),
            time.getMinute(),
            time.getSecond()
        };
        char[] text = TIMESTAMP.toCharArray();
        for (int place = text.length - 1, field = fields.length - 1; place >= 0; place--) {
            if (text[place] < 'A') {
                field--;
            } else {
                text[place] = (char) ('0' + fields[field] % 10);
                fields[field] /= 10;
            }
        }
        return new String(text, 0, pattern.length());
    }
}
