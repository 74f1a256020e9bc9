package io.stagecoach.formats;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.text.ParsePosition;
import java.time.LocalDate;

/** Rewrites dates of one pattern in ISO order, which leaves {@link Conversion} nothing to guess. */
final class DateSpelling {
    private final DatePattern pattern;

    /** @throws IllegalArgumentException if the pattern can't spell a whole date */
    DateSpelling(String written) {
        try {
            pattern = new DatePattern(written);
            pattern.requireReads(Type.DATE);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("in `dateFormat`, " + e.getMessage(), e);
        }
    }

    /** The date and whatever time the pattern has. A time of day that follows a pattern without one is kept as it is. */
    String respell(String text) {
        ParsePosition position = new ParsePosition(0);
        Object parsed = pattern.parseStart(text, position);
        String rest = text.substring(position.getIndex());
        if (rest.isEmpty() || (parsed instanceof LocalDate && (rest.startsWith(" ") || rest.startsWith("T")))) {
            return parsed + rest;
        }
        throw pattern.mismatch();
    }
}
