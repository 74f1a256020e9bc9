package io.stagecoach.datax;

import java.util.Optional;
import java.util.stream.Stream;

/** A job's {@code speed}: how many parts it reads at once, and its limits for all of them together. */
record Speed(int channels, Optional<Long> rowsPerSecond, Optional<Long> bytesPerSecond) {
    private static final long MOST_CHANNELS = 1024;

    /** @param each the limits of one channel */
    static Speed of(Section job, Section each) {
        long channels = Stream.of("record", "byte")
                .flatMap(unit ->
                        positive(job, unit)
                                .flatMap(all -> positive(each, unit).map(one -> Math.max(1, all / one)))
                                .stream())
                .min(Long::compare)
                .orElse(positive(job, "channel").orElse(1L));
        if (channels > MOST_CHANNELS) {
            job.refuse("channel", "comes to " + channels + ", and may be " + MOST_CHANNELS + " at most");
        }
        int count = (int) Math.min(channels, MOST_CHANNELS);
        return new Speed(count, limit(job, each, "record", count), limit(job, each, "byte", count));
    }

    private static Optional<Long> limit(Section job, Section each, String unit, int channels) {
        return positive(each, unit)
                .map(one -> Math.min(one, Long.MAX_VALUE / channels) * channels)
                .or(() -> positive(job, unit));
    }

    private static Optional<Long> positive(Section section, String name) {
        return section.number(name).filter(number -> number > 0);
    }

    boolean isLimited() {
        return rowsPerSecond.isPresent() || bytesPerSecond.isPresent();
    }
}
