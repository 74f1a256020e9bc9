package io.stagecoach.runtime.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The runs of one runtime that are under way. Each has a thread of its own, so that no stage can swallow a caller's
 * interrupt or leave anything in its thread-locals.
 */
public final class ActiveRuns {
    private final Set<StartedRun> runs = new HashSet<>();
    private boolean closed;

    synchronized StartedRun start(Run run, Supplier<Report> work, boolean daemon) {
        if (closed) {
            throw new IllegalStateException("this runtime has been closed");
        }
        StartedRun started = new StartedRun(run, work, this::forget);
        started.start(daemon);
        runs.add(started);
        return started;
    }

    /** An ended run would keep its libraries from being collected. */
    private synchronized void forget(StartedRun ended) {
        runs.remove(ended);
    }

    /** Cancels the runs, waits for their ends, and refuses any more. */
    public void close() {
        List<StartedRun> left = shut();
        left.forEach(StartedRun::cancel);
        left.forEach(StartedRun::awaitOrCancel);
    }

    private synchronized List<StartedRun> shut() {
        closed = true;
        return List.copyOf(runs);
    }
}
