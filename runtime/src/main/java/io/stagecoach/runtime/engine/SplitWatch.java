package io.stagecoach.runtime.engine;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Asks followed sources now and then for splits that they have gained, on the run's thread. */
final class SplitWatch {
    private static final long SHORTEST_PAUSE = Duration.ofSeconds(1).toNanos();

    /** Planning may be slow, and holds commits up, so the pause is this many times as long. */
    private static final int PAUSE_FACTOR = 100;

    private final Attempt attempt;
    private long due = System.nanoTime() + SHORTEST_PAUSE;

    SplitWatch(Attempt attempt) {
        this.attempt = attempt;
    }

    void lookIfDue() {
        long begun = System.nanoTime();
        if (begun - due < 0) {
            return;
        }
        for (SourceProgress source : attempt.sources()) {
            if (source.followed) {
                Set<String> known = new HashSet<>();
                source.splits().forEach(state -> known.add(state.split().name()));
                Start.plan(source.step).stream()
                        .filter(split -> !known.contains(split.name()))
                        .forEach(split -> attempt.lanes().follow(source, split));
            }
        }
        long ended = System.nanoTime();
        due = ended + Math.max(SHORTEST_PAUSE, (ended - begun) * PAUSE_FACTOR);
    }
}
