package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.state.Counts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Hands what the stages count in one process of a cluster to the run. */
final class Tally {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Session session;
    private final ErrorPolicy errors;
    private final Map<String, Gain> told = new HashMap<>();
    private int rowsTold;
    private volatile long toldAt = System.nanoTime();

    /** What one stage has counted in some time. */
    record Gain(Counts counts, Map<String, Long> counters, List<ExpectedFields.Sighting> sightings) {
        static final Gain NONE = new Gain(Counts.NONE, Map.of(), List.of());

        Gain since(Gain earlier) {
            Map<String, Long> added = new HashMap<>(counters);
            earlier.counters.forEach((name, amount) -> added.merge(name, -amount, Long::sum));
            Counts before = earlier.counts;
            return new Gain(
                    new Counts(
                            counts.read() - before.read(),
                            counts.written() - before.written(),
                            counts.errors() - before.errors()),
                    added,
                    sightings.stream()
                            .filter(each -> !earlier.sightings.contains(each))
                            .toList());
        }

        void addTo(RunStage stage) {
            stage.read.addAndGet(counts.read());
            stage.written.addAndGet(counts.written());
            stage.errors.addAndGet(counts.errors());
            counters.forEach((name, amount) -> stage.counters.merge(name, amount, Long::sum));
            sightings.forEach(stage.expected::add);
        }
    }

    Tally(Session session, ErrorPolicy errors) {
        this.session = session;
        this.errors = errors;
    }

    boolean isDue() {
        return System.nanoTime() - toldAt > PAUSE.toNanos();
    }

    /**
     * Returns when the run knows all that has been counted so far.
     *
     * @param always whether to call even with no news, so that the messages before have arrived too
     */
    synchronized void tell(Reports run, boolean always) {
        toldAt = System.nanoTime();
        Map<String, Gain> gains = new HashMap<>();
        for (RunStage stage : session.stages()) {
            Gain now = new Gain(stage.counts(), Map.copyOf(stage.counters), stage.expected.all());
            Gain before = Objects.requireNonNullElse(told.put(stage.id(), now), Gain.NONE);
            if (!now.equals(before)) {
                gains.put(stage.id(), now.since(before));
            }
        }
        List<Map<String, String>> rows = errors.firstRowsFrom(rowsTold);
        rowsTold += rows.size();
        if (always || !gains.isEmpty() || !rows.isEmpty()) {
            run.count(gains, rows);
        }
    }
}
