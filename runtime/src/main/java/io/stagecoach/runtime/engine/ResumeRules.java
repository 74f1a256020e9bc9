package io.stagecoach.runtime.engine;

import io.stagecoach.api.Load;
import io.stagecoach.api.Source;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.runtime.state.RunIds;
import io.stagecoach.runtime.state.SplitState;
import io.stagecoach.runtime.state.WriterState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The cases in which carrying on might lose or repeat rows, so that the run stops and asks the user. */
final class ResumeRules {
    static final String CHOICE =
            "Run with --resume to carry on from the checkpoint all the same, or --restart to read everything again.";

    private final Session session;
    private final Flow flow;
    private final boolean overruled;

    /** @param overruled whether the user has said to carry on */
    ResumeRules(Session session, Flow flow, boolean overruled) {
        this.session = session;
        this.flow = flow;
        this.overruled = overruled;
    }

    /** Stops the run, unless the user has said to carry on. */
    void ask(String code, String message, String advice) {
        if (!overruled) {
            throw new RunFailure(code, message, advice, null);
        }
    }

    /** A destination that is new would lack the rows before the checkpoint, which only one for error rows may. */
    void requireSamePipeline(Cut cut, Map<Destination, PlaceState> places) {
        Map<String, String> now = flow.fingerprints(session.settings());
        Set<String> changed = new TreeSet<>(now.keySet());
        changed.addAll(cut.fingerprints().keySet());
        changed.removeIf(
                name -> Objects.equals(now.get(name), cut.fingerprints().get(name)));
        flow.destinations().stream()
                .filter(destination -> !destination.step.errorRows && !places.containsKey(destination))
                .filter(destination -> destination.step.origins.stream()
                        .anyMatch(origin -> cut.splits().containsKey(origin.key())))
                .forEach(destination -> changed.add(destination.step.stage.id()));
        if (!changed.isEmpty()) {
            ask(
                    "pipeline-changed",
                    "the pipeline has changed since its last checkpoint, in " + String.join(", ", changed),
                    CHOICE);
        }
    }

    /** Only a checkpoint that is found in the target shows that another address leads to the same place. */
    void requireSameAddress(WriterGroup group, Cut cut, Checkpoints checkpoints) {
        WriterState before = cut.writers().get(group.key);
        if (before != null && !before.address().equals(group.address()) && !checkpoints.isInTarget(group)) {
            ask(OtherAddresses.CODE, OtherAddresses.message(group), OtherAddresses.CHOICE);
        }
    }

    static String unfinished(String runId) {
        return (RunIds.given(runId).isEmpty() ? "an earlier run" : "the run \"" + runId + "\"")
                + " committed some rows and did not finish";
    }

    /** For an unfinished run that another process began. */
    void requireSameRun(Cut cut, String runId) {
        String unfinished = unfinished(cut.runId());
        boolean sameId = cut.runId().equals(runId);
        boolean sameGivenId = RunIds.given(cut.runId()).equals(RunIds.given(runId));
        if (flow.mode() == Load.Mode.ONCE || (flow.mode() == Load.Mode.RESUMABLE && !sameGivenId)) {
            ask("run-unfinished", unfinished, CHOICE);
        } else if (cut.prepared() && (!sameId || runId.isEmpty())) {
            ask(
                    "run-unfinished",
                    unfinished + ". It began with `before` or `replace`, which a resumed run does not repeat",
                    CHOICE + " A run that is given the same --run-id resumes without asking.");
        } else if (!flow.incremental().containsAll(flow.pipes())) {
            ask(
                    "run-unfinished",
                    unfinished + ", and its input can't be read again",
                    "Run with --resume if this input holds only the rest, or --restart to begin a new run with it.");
        }
    }

    /**
     * A table that was made again or emptied would end up without the first rows. Error rows are there to be cleared.
     *
     * @return what can still be expected of each destination
     */
    Map<Destination, PlaceState> requireCommittedRows(Map<Destination, PlaceState> places, boolean resuming) {
        Map<Destination, PlaceState> intact = new HashMap<>(places);
        for (WriterGroup group : flow.groups()) {
            for (Destination member : group.extra ? List.<Destination>of() : group.members) {
                PlaceState place = places.get(member);
                if (place != null
                        && (resuming || !member.prepares)
                        && (member.step.errorRows || !isIntact(member, member.load(group.key, resuming), place))) {
                    intact.put(member, new PlaceState("", place.opened(), false));
                }
            }
        }
        return intact;
    }

    private boolean isIntact(Destination destination, Load load, PlaceState place) {
        if (!place.identity().isEmpty()
                && !destination.ask(target -> target.identity(load)).orElse("").equals(place.identity())) {
            ask(
                    "target-recreated",
                    destination.label() + ": it was dropped since the last checkpoint, with the rows that it had",
                    CHOICE);
            return false;
        }
        if (place.filled() && destination.ask(target -> target.isEmpty(load))) {
            ask(
                    "target-emptied",
                    destination.label() + ": an earlier run committed rows here, and they are gone",
                    CHOICE);
            return false;
        }
        return true;
    }

    /** Has the sources look at the splits that a resumed run won't read again. They have begun. */
    void requireSameInput(Cut cut) {
        for (Step step : flow.sources()) {
            for (SplitState state : cut.splits().getOrDefault(step.key(), List.of())) {
                if (state.done() && !flow.rereads(step)) {
                    step.stage.tell(Source.class, source -> source.checkUnchanged(step.dataset(), state.split()));
                }
            }
        }
    }
}
