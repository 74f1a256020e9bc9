package io.stagecoach.stage.transform.text;

import io.stagecoach.api.StageException;
import java.time.Duration;
import java.util.concurrent.CancellationException;

/**
 * Text whose reader is stopped when it takes too long, or the run is stopping. RE2/J's time is the product of the text's
 * and the pattern's length, and finding every match may read the text again for each.
 */
final class TimedText implements CharSequence {
    private static final int READS_BETWEEN_LOOKS = 256;
    private static final long NANOS_PER_CHARACTER = 1_000;

    /** A longer pause is not the reader's doing, as when the process was suspended. */
    private static final long LONGEST_STEP = Duration.ofSeconds(1).toNanos();

    private final String text;
    private long nanosLeft;
    private long lookedAt = System.nanoTime();
    private int reads;

    /** @param patience the time allowed, beside a microsecond a character */
    TimedText(String text, Duration patience) {
        this.text = text;
        nanosLeft = patience.toNanos() + NANOS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
        if (++reads % READS_BETWEEN_LOOKS == 0) {
            look();
        }
        return text.charAt(index);
    }

    private void look() {
        long now = System.nanoTime();
        nanosLeft -= Math.min(now - lookedAt, LONGEST_STEP);
        lookedAt = now;
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        } else if (nanosLeft < 0) {
            throw new StageException(
                    "pattern-timeout",
                    "a regular expression took too long on one value of " + text.length()
                            + " characters. Simplify the pattern, or shorten the value first.");
        }
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
