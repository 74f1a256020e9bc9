package io.stagecoach.cli;

import java.time.Duration;

/** Counts and times as people read them, the same in every locale. */
final class Figures {
    private Figures() {}

    /** Such as {@code 2,000,000}. The JDK's formatters would add a noticeable share to a short run. */
    static String count(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int place = digits.length() - 3; place > 0; place -= 3) {
            digits.insert(place, ',');
        }
        return digits.toString();
    }

    /** Such as {@code 3.4 s}, {@code 2 min 5 s} or {@code 1 h 12 min}. */
    static String time(Duration time) {
        if (time.toMinutes() == 0) {
            return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
        }
        return time.toHours() == 0
                ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
                : time.toHours() + " h " + time.toMinutesPart() + " min";
    }
}
