package io.stagecoach.runtime.engine;

import io.stagecoach.api.Source;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Asks followed sources now and then for splits and datasets that they have gained, on the run's thread. */
final class SplitWatch {
    private static final long SHORTEST_PAUSE = Duration.ofSeconds(1).toNanos();

    /** Planning may be slow, and holds commits up, so the pause is this many times as long. */
    private static final int PAUSE_FACTOR = 100;

    private final Attempt attempt;
    private long due = System.nanoTime() + SHORTEST_PAUSE;

    SplitWatch(Attempt attempt) {
        this.attempt = attempt;
    }

    /** Starts on the new splits, and returns a source that has new datasets, if it was time to look. */
    Optional<RunStage> lookIfDue() {
        long begun = System.nanoTime();
        if (begun - due < 0) {
            return Optional.empty();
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
        Optional<RunStage> grown = attempt.sources().stream()
                .filter(source -> source.followed)
                .map(source -> source.step.stage)
                .distinct()
                .filter(stage -> stage.ask(Source.class, Source::hasNewDatasets))
                .findFirst();
        long ended = System.nanoTime();
        due = ended + Math.max(SHORTEST_PAUSE, (ended - begun) * PAUSE_FACTOR);
        return grown;
    }
}
