package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Takes the tasks' reports into the run's own progress, counts, log and journals. */
final class Desk implements Reports {
    final AtomicInteger drained = new AtomicInteger();
    volatile boolean moved;

    private final Attempt attempt;
    private final ErrorPolicy errors;
    private final Journals journals;
    private final Map<String, Journals.Open> open = new HashMap<>();

    Desk(Attempt attempt, ErrorPolicy errors, Journals journals) {
        this.attempt = attempt;
        this.errors = errors;
        this.journals = journals;
    }

    @Override
    public Optional<Reading> next(int lane) {
        return attempt.lanes()
                .next(lane)
                .map(task -> new Reading(
                        task.source(),
                        task.split(),
                        task.split() == Lanes.NO_SPLIT
                                ? Optional.empty()
                                : Optional.of(source(task.source()).split(task.split()))));
    }

    @Override
    public boolean advance(Reading reading) {
        return source(reading.source()).advance(reading.split(), reading.state().orElseThrow());
    }

    @Override
    public Optional<Batch> takeEvent(int source) {
        return source(source).takeEvent();
    }

    private SourceProgress source(int number) {
        return attempt.lanes().sources.get(number);
    }

    @Override
    public void moved() {
        moved = true;
    }

    @Override
    public void drained() {
        drained.incrementAndGet();
        attempt.wake();
    }

    @Override
    public void failed(RunFailure.Packed failure) {
        attempt.fail(failure.unpack());
    }

    @Override
    public boolean count(Map<String, Tally.Gain> gains, List<Map<String, String>> errorRows) {
        gains.forEach((stage, gain) -> gain.addTo(attempt.session.stage(stage)));
        errors.keep(errorRows);
        errors.beyondRowLimit().ifPresent(attempt::fail);
        return true;
    }

    @Override
    public long rejectedFromInput(String stage) {
        return new Lineage(attempt.session.stage(stage)).rejectedFromInput();
    }

    @Override
    public void log(Level level, String stage, String message) {
        attempt.session.logOf(stage).log(level, message);
    }

    @Override
    public synchronized void journal(long sequence, String group, String writer, Batch batch) {
        journalOf(sequence, group).add(writer, batch);
    }

    @Override
    public synchronized boolean awaitJournal(long sequence, String group, boolean durable) {
        Journals.Open journal = journalOf(sequence, group);
        if (durable) {
            journal.sync();
        }
        return true;
    }

    /** An attempt that has failed may have lost rows of the journal, and the next one may have cleared it. */
    private Journals.Open journalOf(long sequence, String group) {
        attempt.halt.check();
        return open.computeIfAbsent(group, key -> journals.open(sequence, key));
    }

    @Override
    public synchronized void closeJournal(String group) {
        Optional.ofNullable(open.remove(group)).ifPresent(Journals.Open::close);
    }

    synchronized void close() {
        List.copyOf(open.keySet()).forEach(this::closeJournal);
    }
}
