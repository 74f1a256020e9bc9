package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Journal;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.runtime.state.WriterState;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Brings the writers that missed the last commit up to it, from their journals, on the run's thread. */
final class Replay {
    private final Session session;
    private final PipelineState state;
    private final ResumeRules rules;
    private final Checkpoints checkpoints;
    private final Checkpoint latest;
    private final Cut cut;

    Replay(
            Session session,
            PipelineState state,
            ResumeRules rules,
            Checkpoints checkpoints,
            Checkpoint latest,
            Cut cut) {
        this.session = session;
        this.state = state;
        this.rules = rules;
        this.checkpoints = checkpoints;
        this.latest = latest;
        this.cut = cut;
    }

    void catchUp(Flow flow) {
        boolean finished = checkpoints.isFinished(latest, cut);
        if (finished && state.ledger().sequence() >= latest.sequence()) {
            return;
        }
        Set<String> gone = new HashSet<>(cut.writers().keySet());
        for (WriterGroup group : flow.groups()) {
            if (gone.remove(group.key) && checkpoints.isBehind(group, latest.sequence())) {
                catchUp(group, finished && checkpoints.of(group).isEmpty());
            }
        }
        if (gone.stream().anyMatch(key -> Files.exists(journal(key)))) {
            askForMissingTarget();
        }
    }

    private void catchUp(WriterGroup group, boolean mayBeNew) {
        if (Files.exists(journal(group.key))) {
            rules.requireSameAddress(group, cut, checkpoints);
            group.stage().log.log(Level.INFO, "finishing a commit that was interrupted");
            replay(group);
            checkpoints.note(group, group.recover());
        } else if (!mayBeNew) {
            rules.requireSameAddress(group, cut, checkpoints);
            rules.ask(
                    "journal-missing",
                    group.stage().id()
                            + ": it lacks rows that other targets have committed, and the state folder does not hold them",
                    "Use the earlier run's state folder and addresses. " + ResumeRules.CHOICE);
        }
    }

    private void replay(WriterGroup group) {
        WriterState expected = Objects.requireNonNull(cut.writers().get(group.key));
        Map<String, PlaceState> begun = checkpoints
                .of(group)
                .map(Cut::of)
                .filter(own -> own.runKey().equals(cut.runKey()))
                .map(own -> own.placesOf(group.key))
                .orElse(Map.of());
        Map<String, Step> steps = new HashMap<>();
        try (Journal journal = Journal.open(journal(group.key));
                Transaction transaction = new Transaction(group, session.halt())) {
            for (Destination member : group.resumedFirst(it -> begun.containsKey(it.name))) {
                if (expected.places().containsKey(member.name)) {
                    PlaceState before = begun.getOrDefault(member.name, PlaceState.UNTOUCHED);
                    // What it rejected or passed on the first time is in the journal of whatever reads that.
                    transaction.open(member, before.opened(), before, (output, batch) -> {});
                    steps.put(member.id(), member.step);
                }
            }
            if (steps.isEmpty()) {
                askForMissingTarget();
                return;
            }
            boolean whole = write(journal, steps, transaction);
            WriterState written = transaction.state();
            if (whole) {
                requireSameRejects(group, written.rejected(), expected.rejected());
            }
            Checkpoint checkpoint = withIdentities(group, expected, written);
            group.commit(state.ledger(), cut.runKey(), checkpoint, () -> transaction.commit(checkpoint), () -> true);
            transaction.rest();
        }
    }

    /** Writes and flushes the journal, and tells whether each batch had a writer. */
    private boolean write(Journal journal, Map<String, Step> steps, Transaction transaction) {
        Set<String> unknown = new HashSet<>();
        journal.forEach((writer, batch) -> {
            Step step = steps.get(writer);
            if (step == null) {
                askForMissingTarget();
                unknown.add(writer);
            } else {
                transaction.write(step, batch);
            }
        });
        transaction.flush();
        return unknown.isEmpty();
    }

    /** A table that the lost transaction made has now been made again. */
    private Checkpoint withIdentities(WriterGroup group, WriterState expected, WriterState written) {
        Map<String, PlaceState> places = new LinkedHashMap<>(expected.places());
        written.places()
                .forEach((name, now) ->
                        places.computeIfPresent(name, (same, then) -> then.withIdentity(now.identity())));
        Cut own = cut.withWriter(group.key, new WriterState(written.address(), expected.rejected(), places));
        return new Checkpoint(latest.sequence(), latest.last(), own.toBytes());
    }

    private void askForMissingTarget() {
        rules.ask(
                "pipeline-changed",
                "a target that may have missed the last commit has been removed or pointed elsewhere",
                "Put it back for one run. " + ResumeRules.CHOICE);
    }

    private static void requireSameRejects(WriterGroup group, long rejected, long expected) {
        if (rejected != expected) {
            throw new RunFailure(
                    "replay-differs",
                    group.stage().id() + ": of the rows of an interrupted commit it now rejects " + rejected
                            + ", and then rejected " + expected,
                    "Undo what has changed at the target and run again, or run with --restart.",
                    null);
        }
    }

    private Path journal(String key) {
        return state.folder().journal(latest.sequence(), key);
    }
}
