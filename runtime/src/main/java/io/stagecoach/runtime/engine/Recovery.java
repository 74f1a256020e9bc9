package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Ledger;
import io.stagecoach.runtime.state.PipelineState;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds out what earlier runs and attempts left, brings every target up to the last commit, and says where to start. */
final class Recovery {
    private static final String CHOICE =
            "Run with --resume to carry on from the checkpoint all the same, or --restart to read everything again.";

    private final Session session;
    private final Flow flow;
    private final PipelineState state;
    private final Ledger ledger;
    private final String runId;
    private RunOptions.Restart restart;

    /** Checkpoints up to this sequence number belong to runs that the user chose to forget. */
    private long forgotten;

    Recovery(Session session, Flow flow, PipelineState state, RunOptions options) {
        this.session = session;
        this.flow = flow;
        this.state = state;
        this.ledger = state.ledger();
        this.runId = options.runId();
        this.restart = options.restart();
    }

    /** Called before each attempt. */
    Start recover() {
        Map<Destination, Checkpoint> stored = new LinkedHashMap<>();
        for (Destination destination : flow.destinations()) {
            settleDoubt(destination);
            lastCheckpoint(destination).ifPresent(checkpoint -> stored.put(destination, checkpoint));
        }
        flow.notePromises();
        Optional<Checkpoint> latest = stored.values().stream().max(Comparator.comparingLong(Checkpoint::sequence));
        long sequence =
                Math.max(ledger.sequence(), latest.map(Checkpoint::sequence).orElse(0L));
        if (restart == RunOptions.Restart.AFRESH) {
            forgotten = sequence;
        } else if (ledger.needed() > forgotten) {
            requireCheckpoint(stored);
        }
        Start start = latest.filter(checkpoint -> checkpoint.sequence() > forgotten)
                .map(checkpoint -> from(checkpoint, stored, sequence))
                .orElseGet(() -> afresh(sequence, Optional.empty()));
        state.clearJournal();
        // The user's choice was about what they saw; it does not cover what a later outage leaves.
        restart = RunOptions.Restart.WHEN_SAFE;
        return start;
    }

    private void settleDoubt(Destination destination) {
        if (!ledger.isInDoubt(destination.key)) {
            return;
        }
        switch (restart) {
            case COMMIT_LANDED -> ledger.settle(destination.key, true);
            case COMMIT_LOST, AFRESH -> ledger.settle(destination.key, false);
            case WHEN_SAFE, RESUME ->
                throw new RunFailure(
                        RunFailure.IN_DOUBT,
                        destination.step.stage.id() + ": the outcome of its last commit was lost",
                        "See whether the rows arrived, then run with --commit-landed=true or --commit-landed=false.",
                        null);
        }
    }

    private Optional<Checkpoint> lastCheckpoint(Destination destination) {
        Optional<Checkpoint> own = Optional.empty();
        if (destination.guarantee == Guarantee.EXACTLY_ONCE) {
            own = destination.step.stage.ask(Target.class, target -> target.recover(destination.load(false)));
        }
        destination.askGuarantee();
        return Stream.concat(own.stream(), ledger.kept(destination.key).stream())
                .max(Comparator.comparingLong(Checkpoint::sequence));
    }

    private void requireCheckpoint(Map<Destination, Checkpoint> stored) {
        Destination first = flow.destinations().get(0);
        Checkpoint found = stored.get(first);
        if ((found == null || found.sequence() < ledger.needed()) && restart != RunOptions.Restart.RESUME) {
            throw new RunFailure(
                    "checkpoint-missing",
                    first.step.stage.id() + ": an earlier run committed rows here, but its checkpoint is gone",
                    "Run with --restart to read everything again.",
                    null);
        }
    }

    private Start from(Checkpoint latest, Map<Destination, Checkpoint> stored, long sequence) {
        Cut cut = Cut.of(latest);
        boolean finished = latest.last() && !ledger.isActive(cut.runKey());
        boolean knownFinished = finished && ledger.sequence() >= latest.sequence();
        Set<String> resumed = new HashSet<>();
        for (Destination destination : flow.destinations()) {
            Checkpoint own = stored.get(destination);
            boolean begun = own != null && Cut.of(own).runKey().equals(cut.runKey());
            boolean behind = own == null || own.sequence() < latest.sequence();
            if (behind && !knownFinished && (begun || cut.writers().containsKey(destination.key))) {
                begun |= catchUp(destination, latest, cut, begun, finished && own == null);
            }
            if (begun) {
                resumed.add(destination.key);
            }
        }
        requireNoOrphanJournal(latest, cut);
        boolean repeated = !runId.isEmpty() && runId.equals(cut.runId());
        if (finished && !repeated) {
            boolean continues = flow.mode() == Load.Mode.INCREMENTAL;
            return afresh(sequence, continues ? Optional.of(requireUnchanged(cut, resumed)) : Optional.empty());
        }
        if (!latest.last()) {
            requireSameRun(requireUnchanged(cut, resumed));
            requireCommittedRows(cut, resumed);
        }
        return new Start(
                cut.runKey(), latest.last() ? cut.runId() : runId, sequence, Optional.of(cut), resumed, latest.last());
    }

    private Start afresh(long sequence, Optional<Cut> continued) {
        // Only a run that is sure to read the same rows again may repeat its key, and with it its batches' keys.
        boolean repeatable = forgotten == 0 && (flow.mode() == Load.Mode.INCREMENTAL || !runId.isEmpty());
        String runKey = session.keyOf(repeatable ? runId + "/" + sequence : session.nonce() + "/" + sequence);
        return new Start(runKey, runId, sequence, continued, Set.of(), false);
    }

    /** Commits a destination's journalled rows under the checkpoint that it missed, and tells whether it could. */
    private boolean catchUp(Destination destination, Checkpoint latest, Cut cut, boolean begun, boolean mayBeNew) {
        Path journal = state.journal(latest.sequence(), destination.key);
        if (Files.exists(journal)) {
            destination.step.stage.log.log(Level.INFO, "finishing a commit that was interrupted");
            new Replay(session, destination, ledger).run(journal, latest, cut, begun);
            return true;
        }
        if (!mayBeNew && restart != RunOptions.Restart.RESUME) {
            throw new RunFailure(
                    "journal-missing",
                    destination.step.stage.id() + ": it lacks rows that other targets have committed, and the state"
                            + " folder does not hold them",
                    "Use the earlier run's state folder. " + CHOICE,
                    null);
        }
        return false;
    }

    private void requireNoOrphanJournal(Checkpoint latest, Cut cut) {
        Set<String> gone = new HashSet<>(cut.writers().keySet());
        flow.destinations().forEach(destination -> gone.remove(destination.key));
        if (restart != RunOptions.Restart.RESUME
                && gone.stream().anyMatch(writer -> Files.exists(state.journal(latest.sequence(), writer)))) {
            throw new RunFailure(
                    "pipeline-changed",
                    "a target that may have missed the last commit has been removed or pointed elsewhere",
                    "Put it back for one run. " + CHOICE,
                    null);
        }
    }

    /** A table that was emptied between a failure and its resume would end up without the first rows. */
    private void requireCommittedRows(Cut cut, Set<String> resumed) {
        for (Destination destination : flow.destinations()) {
            RunStage stage = destination.step.stage;
            long written = cut.counts().getOrDefault(stage.id(), Counts.NONE).written();
            // Counts are kept by stage, so they only speak for a destination that has its stage to itself.
            boolean alone = flow.destinations().stream()
                            .filter(other -> other.step.stage == stage)
                            .count()
                    == 1;
            if (written > 0
                    && alone
                    && resumed.contains(destination.key)
                    && restart != RunOptions.Restart.RESUME
                    && stage.ask(Target.class, target -> target.isEmpty(destination.load(true)))) {
                throw new RunFailure(
                        "target-emptied",
                        stage.id() + ": an unfinished run committed " + written + " rows here, and they are gone",
                        CHOICE,
                        null);
            }
        }
    }

    /** A destination that is new would lack the rows before the checkpoint, which only one for error rows may. */
    private Cut requireUnchanged(Cut cut, Set<String> resumed) {
        Map<String, String> now = flow.fingerprints(session.settings());
        Set<String> changed = new TreeSet<>(now.keySet());
        changed.addAll(cut.fingerprints().keySet());
        changed.removeIf(
                name -> Objects.equals(now.get(name), cut.fingerprints().get(name)));
        flow.destinations().stream()
                .filter(destination -> !destination.step.errorRows && !resumed.contains(destination.key))
                .filter(destination -> !cut.writers().containsKey(destination.key))
                .forEach(destination -> changed.add(destination.step.stage.id()));
        if (!changed.isEmpty() && restart != RunOptions.Restart.RESUME) {
            throw new RunFailure(
                    "pipeline-changed",
                    "the pipeline has changed since its last checkpoint, in " + String.join(", ", changed),
                    CHOICE,
                    null);
        }
        return cut;
    }

    private void requireSameRun(Cut cut) {
        boolean other = flow.mode() == Load.Mode.ONCE
                || (flow.mode() == Load.Mode.RESUMABLE && !cut.runId().equals(runId));
        if (other && restart != RunOptions.Restart.RESUME) {
            String name = cut.runId().isEmpty() ? "an earlier run" : "the run \"" + cut.runId() + "\"";
            throw new RunFailure("run-unfinished", name + " committed some rows and did not finish", CHOICE, null);
        }
    }
}
