package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.document.Json;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Ledger;
import io.stagecoach.runtime.state.SplitState;
import io.stagecoach.runtime.state.StateFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the next run of a pipeline would find.
 *
 * @param runId what the user called the run that made the checkpoint, or empty
 * @param keptIn where the checkpoint is; empty if there is none
 * @param doubts whatever makes the checkpoint less than the whole truth
 */
public record SavedState(
        Status status,
        String runId,
        long sequence,
        String keptIn,
        Map<String, Counts> counts,
        List<Reading> splits,
        List<String> doubts) {
    /** Where the run that made the checkpoint stands. */
    public enum Status {
        NONE,
        UNFINISHED,
        FINISHED
    }

    /** How far one split of a source's table has been read. */
    public record Reading(String source, String table, SplitState state) {
        private Map<String, Object> toJson() {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("source", source);
            json.put("table", table);
            json.put("split", state.split().name());
            json.put("offset", state.offset().values());
            json.put("rows", state.rows());
            json.put("done", state.done());
            return json;
        }
    }

    /** Reads the checkpoint, and writes and locks nothing. */
    static SavedState read(Session session, Flow flow) {
        StateFolder folder = flow.stateFolder(session);
        Ledger ledger = folder.readLedger();
        Checkpoints checkpoints = new Checkpoints(flow, ledger, WriterGroup::peek);
        Optional<Checkpoint> latest = checkpoints.latest();
        Cut cut = latest.map(Cut::of).orElse(Cut.RESET);
        List<String> doubts = doubts(flow, folder, ledger, checkpoints);
        if (cut.isReset()) {
            return new SavedState(Status.NONE, "", checkpoints.sequence(), "", Map.of(), List.of(), doubts);
        }
        WriterGroup first = flow.groups().get(0);
        return new SavedState(
                checkpoints.isFinished(latest.orElseThrow(), cut) ? Status.FINISHED : Status.UNFINISHED,
                cut.runId(),
                latest.orElseThrow().sequence(),
                checkpoints.isInTarget(first)
                        ? "the target " + first.stage().id()
                        : folder.path().toString(),
                cut.counts(),
                readings(flow, cut),
                doubts);
    }

    private static List<Reading> readings(Flow flow, Cut cut) {
        List<Reading> readings = new ArrayList<>();
        for (Step step : flow.sources()) {
            for (SplitState state : cut.splits().getOrDefault(step.key(), List.of())) {
                readings.add(new Reading(step.stage.id(), step.dataset().name(), state));
            }
        }
        return readings;
    }

    private static List<String> doubts(Flow flow, StateFolder folder, Ledger ledger, Checkpoints checkpoints) {
        Set<String> doubts = new LinkedHashSet<>();
        for (WriterGroup group : flow.groups()) {
            String id = group.stage().id();
            if (ledger.isInDoubt(group.key)) {
                doubts.add(
                        id
                                + ": the outcome of its last commit is not known. Unless it is under way, the next run needs --commit-landed");
            } else if (checkpoints.isJournalled(group, folder)) {
                doubts.add(id + ": it has yet to commit the last rows, which the state folder holds for it");
            }
        }
        if (checkpoints.isMissing(flow)) {
            doubts.add(flow.groups().get(0).stage().id()
                    + ": an earlier run committed rows here, and its checkpoint was not found");
        }
        if (!OtherAddresses.pending(flow, folder, "").isEmpty()) {
            doubts.add(OtherAddresses.message(flow.groups().get(0)));
        }
        return List.copyOf(doubts);
    }

    /** What {@code check} has to say about it. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(doubts);
        if (status == Status.UNFINISHED) {
            notes.add(0, ResumeRules.unfinished(runId) + "; `stagecoach state show` tells how far it got");
        }
        return notes;
    }

    public byte[] toJson() {
        Map<String, Object> stages = new LinkedHashMap<>();
        counts.forEach((id, stage) -> stages.put(id, stage.toJson()));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", Report.word(status));
        json.put("runId", runId);
        json.put("sequence", sequence);
        json.put("keptIn", keptIn);
        json.put("stages", stages);
        json.put("splits", splits.stream().map(Reading::toJson).toList());
        json.put("doubts", doubts);
        return Json.write(json, true);
    }
}
