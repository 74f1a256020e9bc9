package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Load;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.SplitState;
import io.stagecoach.runtime.state.WriterState;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Commits an attempt's rows, on the run's thread.
 *
 * <p>It stops the lanes at their offsets, has each station in turn flush, and then commits the writers one by one. The
 * first commit decides: the other writers' rows are in the journal by then, and {@link Recovery} can finish for them.
 */
final class Committer {
    private static final long USUAL_INTERVAL = Duration.ofSeconds(1).toNanos();
    private static final long SHORTEST_INTERVAL = Duration.ofMillis(200).toNanos();

    /** A run that has caught up waits this many times as long as its last commit took. */
    private static final int PAUSE_FACTOR = 4;

    private final Attempt attempt;
    private final PipelineState state;
    private final ErrorPolicy errors;
    private final Listeners listeners;
    private final Runnable onCommit;
    private final Map<String, String> fingerprints;
    private final Map<String, List<SplitState>> acknowledged = new HashMap<>();
    private final boolean prepared;
    private long sequence;
    private boolean warned;

    /** @param onCommit told when a commit has been decided */
    Committer(Attempt attempt, PipelineState state, ErrorPolicy errors, Listeners listeners, Runnable onCommit) {
        this.listeners = listeners;
        this.attempt = attempt;
        this.state = state;
        this.errors = errors;
        this.onCommit = onCommit;
        this.fingerprints = attempt.flow.fingerprints(attempt.session.settings());
        this.prepared = attempt.start.ownCut().filter(Cut::prepared).isPresent()
                || attempt.flow.destinations().stream().anyMatch(destination -> destination.prepares);
        this.sequence = attempt.start.sequence();
    }

    /** Commits as often as the run's mode asks, and once more at the end. Returns the last sequence number. */
    long commitToEnd() {
        long since = System.nanoTime();
        long took = 0;
        SplitWatch watch = new SplitWatch(attempt);
        while (!attempt.awaitDrained()) {
            watch.lookIfDue().ifPresent(this::makeWayForNewDatasets);
            if (attempt.flow.mode() != Load.Mode.ONCE
                    && System.nanoTime() - since >= interval(took)
                    && attempt.crew().pause()) {

                long begun = System.nanoTime();
                commit(false);
                since = System.nanoTime();
                took = since - begun;
            }
        }
        commit(true);
        return sequence;
    }

    private void makeWayForNewDatasets(RunStage source) {
        source.log.log(Level.INFO, "there are new tables to read, so the pipeline is checked again and carries on");
        if (attempt.crew().pause()) {
            commit(false);
        }
        throw new RunFailure(RunFailure.OUTGROWN, source.id() + ": it has new tables", "", null);
    }

    /** Long commits load faster, but once a followed run has caught up it is the wait that counts. */
    private long interval(long lastCommit) {
        Optional<Duration> chosen = attempt.session.settings().commitEvery();
        if (chosen.isPresent()) {
            return chosen.get().toNanos();
        }
        boolean caughtUp = attempt.sources().stream().anyMatch(source -> source.followed)
                && attempt.sources().stream().allMatch(SourceProgress::isAtEnd);
        return caughtUp
                ? Math.min(USUAL_INTERVAL, Math.max(SHORTEST_INTERVAL, PAUSE_FACTOR * lastCommit))
                : USUAL_INTERVAL;
    }

    private void commit(boolean last) {
        Optional<Cut> cut = cut(last).filter(made -> fieldsWereSeen(last));
        if (cut.isPresent()) {
            errors.checkBeforeCommit(last);
            attempt.check();
            Checkpoint checkpoint = new Checkpoint(++sequence, last, cut.get().toBytes());
            listeners.committing(cut.get());
            boolean decided = false;
            for (WriterGroup group : attempt.flow.groups()) {
                commit(group, checkpoint, decided);
                group.members.stream()
                        .map(member -> member.step.stage)
                        .forEach(stage -> stage.written.set(committed(stage).written()));
                onCommit.run();
                decided = true;
            }
            attempt.tapes.release(cut.get());
            state.clearJournal();
        }
        cut.ifPresent(done -> listeners.committed());
        attempt.crew().resume();
        cut.ifPresent(this::acknowledge);
    }

    /**
     * Whether each field that options name has been in some row. If not, a run that has more to read may yet find it.
     * A stage that has had rows committed in this run was asked then.
     */
    private boolean fieldsWereSeen(boolean last) {
        Map<String, Counts> before = attempt.start
                .ownCut()
                .filter(own -> own.fingerprints().equals(fingerprints))
                .map(Cut::counts)
                .orElse(Map.of());
        for (RunStage stage : attempt.session.stages()) {
            Optional<String> complaint = stage.expected.complaint();
            if (complaint.isEmpty()
                    || before.getOrDefault(stage.id(), Counts.NONE).read() > 0) {
                continue;
            }
            if (last || attempt.follow) {
                throw new RunFailure(
                        "field-missing",
                        stage.id() + ": " + complaint.get(),
                        "If rows may rightly lack it, declare it in the source's `types`, or in `optional` of a `select`.",
                        null);
            }
            warnOnce(stage, "nothing is committed for now, as " + complaint.get());
            return false;
        }
        return true;
    }

    /** Flushes the stations and records where everything stands; nothing if a processor can't save its state. */
    private Optional<Cut> cut(boolean last) {
        Map<String, ProcessorState> processors = new LinkedHashMap<>();
        Map<String, WriterState> writers = new LinkedHashMap<>();
        for (List<Step> steps : attempt.flow.stations()) {
            Step step = steps.get(0);
            if (step.kind == Step.Kind.WRITER) {
                List<WriterGroup> groups = attempt.flow.groupsOf(step);
                Iterator<WriterState> states = attempt.crew().prepare(groups).iterator();
                groups.forEach(group -> writers.put(group.key, states.next()));
            } else if (!last || attempt.flow.mode() == Load.Mode.INCREMENTAL) {
                Optional<ProcessorState> saved = attempt.crew().snapshot(step, last);
                if (saved.isEmpty()) {
                    warnOnce(step.stage, "nothing is committed while this stage holds rows back");
                    return Optional.empty();
                }
                processors.put(step.key(), saved.get());
            }
        }
        Map<String, List<SplitState>> splits = new LinkedHashMap<>();
        attempt.sources().forEach(source -> splits.put(source.step.key(), source.splits()));
        Map<String, Counts> counts = new LinkedHashMap<>();
        Map<String, Map<String, Long>> counters = new LinkedHashMap<>();
        for (RunStage stage : attempt.session.stages()) {
            counts.put(stage.id(), committed(stage));
            counters.put(stage.id(), Map.copyOf(stage.counters));
        }
        Start start = attempt.start;
        List<String> departed = start.cut().orElse(Cut.RESET).departedFrom(splits.keySet());
        return Optional.of(new Cut(
                start.runKey(),
                start.runId(),
                prepared,
                fingerprints,
                splits,
                departed,
                processors,
                counts,
                counters,
                writers));
    }

    /** A stage's counts as they are once everything flushed is committed. */
    private static Counts committed(RunStage stage) {
        Counts now = stage.counts();
        return stage.isTarget() ? new Counts(now.read(), Math.max(0, now.read() - now.errors()), now.errors()) : now;
    }

    private void commit(WriterGroup group, Checkpoint checkpoint, boolean decided) {
        // A stop may end a long statement that precedes the first commit; the later commits must follow that one.
        BooleanSupplier givingUp = () -> !decided && attempt.session.halt().isRaised();
        group.commit(
                state.ledger(),
                attempt.start.runKey(),
                checkpoint,
                () -> attempt.crew().commit(group, checkpoint, givingUp),
                () -> attempt.crew().isCommitting(group));
    }

    /** Tells each source of the offsets that it has not heard of. */
    private void acknowledge(Cut cut) {
        for (Step step : attempt.flow.sources()) {
            List<SplitState> now = cut.splits().getOrDefault(step.key(), List.of());
            List<SplitState> before = acknowledged.put(step.key(), now);
            for (int index = 0; index < now.size(); index++) {
                SplitState split = now.get(index);
                if (!split.offset()
                        .equals(
                                before == null || index >= before.size()
                                        ? Offset.START
                                        : before.get(index).offset())) {
                    step.stage
                            .runInstance()
                            .insist(source ->
                                    ((Source) source).committed(step.dataset(), split.split(), split.offset()));
                }
            }
        }
    }

    private void warnOnce(RunStage stage, String message) {
        if (!warned) {
            warned = true;
            stage.log.log(Level.INFO, message);
        }
    }
}
