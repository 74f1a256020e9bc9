package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run on a thread of its own. Any thread may watch, cancel or await it. */
public final class StartedRun {
    private final Run run;
    private final Thread thread;
    private volatile @Nullable Report ending;

    StartedRun(Run run, Supplier<Report> work, Consumer<StartedRun> onEnd) {
        this.run = run;
        this.thread = new Thread(
                () -> {
                    try {
                        ending = work.get();
                    } finally {
                        onEnd.accept(this);
                    }
                },
                "stagecoach-run");
    }

    void start(boolean daemon) {
        thread.setDaemon(daemon);
        thread.start();
    }

    /** Where the run stands, or how it ended. */
    public Report progress() {
        Report ended = ending;
        return ended == null ? run.progress() : ended;
    }

    public boolean isDone() {
        return !thread.isAlive();
    }

    /** Has the run roll back what it has not committed. It returns before the run has ended. */
    public void cancel() {
        run.stop();
    }

    /** Waits for the end. An interrupt ends the wait, and not the run. */
    public Report await() throws InterruptedException {
        requireOtherThread();
        thread.join();
        return requireNonNull(ending, "the run ended without a report");
    }

    /** As {@link #await()}; nothing if the run is still going after that long. */
    public Optional<Report> await(Duration limit) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, TimeUnit.NANOSECONDS.convert(limit));
        return isDone() ? Optional.of(await()) : Optional.empty();
    }

    /** Waits for the end. An interrupt cancels the run, and is still set afterwards. */
    Report awaitOrCancel() {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return await();
                } catch (InterruptedException e) {
                    interrupted = true;
                    cancel();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void requireOtherThread() {
        if (Thread.currentThread().equals(thread)) {
            throw new IllegalStateException("a run can't wait for its own end");
        }
    }
}
