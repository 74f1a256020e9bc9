package io.stagecoach.api;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An outage or a rate limit. The runtime waits, within the pipeline's {@code retryFor}, and tries again. */
public final class RetryableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable Duration delay;
    private boolean wholeRun;

    public RetryableException(String message) {
        super(message);
        this.delay = null;
    }

    public RetryableException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.delay = null;
    }

    /** @param delay how long to wait, as a server's {@code Retry-After} says */
    public RetryableException(String message, Duration delay) {
        super(message);
        this.delay = delay;
    }

    public Optional<Duration> delay() {
        return Optional.ofNullable(delay);
    }

    /**
     * Has the run go back to its last checkpoint and {@link Lifecycle#begin} again. Otherwise a source that meets an
     * outage between two offsets reopens only its own split, which is wrong for splits that share a snapshot.
     */
    public RetryableException forWholeRun() {
        wholeRun = true;
        return this;
    }

    public boolean isForWholeRun() {
        return wholeRun;
    }
}
