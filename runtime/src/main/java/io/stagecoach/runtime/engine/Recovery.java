package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context.History;
import io.stagecoach.api.Load;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.Ledger;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.PlaceState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out what earlier runs and attempts left, and says where to start. */
final class Recovery {
    private final Session session;
    private final Flow flow;
    private final PipelineState state;
    private final Ledger ledger;
    private final RunOptions options;
    private ResumeRules rules;

    /** Checkpoints up to this sequence number belong to runs that the user chose to forget. */
    private long forgotten;

    /** Where the first attempt started. The user's choice was about that, and not about what a later outage leaves. */
    private @Nullable Start first;

    /** Whether the doubts that the user saw are settled. Recovery itself may commit, and leave a new one. */
    private boolean answered;

    /** Whether what this run reads from the start is known to repeat no rows, or the user wants it to. */
    private boolean mayRead;

    private String ownRunKey;

    /** @param ownRunKey the key that this run already has, or empty */
    Recovery(Session session, Flow flow, PipelineState state, RunOptions options, String ownRunKey) {
        this.ownRunKey = ownRunKey;
        this.session = session;
        this.flow = flow;
        this.state = state;
        this.ledger = state.ledger();
        this.options = options;
        this.rules = new ResumeRules(session, flow, options.restart() == RunOptions.Restart.RESUME);
    }

    /** Called before each attempt. Every target is at the last commit when it returns. */
    Start recover() {
        RunOptions.Restart choice = first == null ? options.restart() : RunOptions.Restart.WHEN_SAFE;
        flow.groups().forEach(group -> settleDoubt(group, answered ? RunOptions.Restart.WHEN_SAFE : choice));
        answered = true;
        Checkpoints checkpoints = new Checkpoints(flow, ledger, WriterGroup::recover);
        flow.notePromises();
        long sequence = checkpoints.sequence();
        if (first != null && first.sequence() != sequence) {
            rules = new ResumeRules(session, flow, false);
        }
        Optional<Checkpoint> latest = checkpoints.latest();
        Optional<Cut> cut = choice == RunOptions.Restart.AFRESH ? Optional.empty() : latest.map(Cut::of);
        if (choice == RunOptions.Restart.AFRESH || cut.filter(Cut::isReset).isPresent()) {
            forgotten = sequence;
        } else if (ledger.needed() > forgotten && checkpoints.isMissing(flow)) {
            rules.ask(
                    "checkpoint-missing",
                    flow.groups().get(0).stage().id()
                            + ": an earlier run committed rows here, but its checkpoint is gone",
                    "Run with --restart to read everything again.");
        }
        Start start = latest.filter(checkpoint -> checkpoint.sequence() > forgotten)
                .map(checkpoint -> from(checkpoint, cut.orElseThrow(), checkpoints))
                .orElseGet(() -> afresh(sequence, Optional.empty(), Map.of()));
        if (!mayRead && !start.complete()) {
            if (choice != RunOptions.Restart.AFRESH) {
                new FirstReads(flow, rules).requireNoRepeats(start);
            }
            mayRead = true;
        }
        state.clearJournal();
        boolean again = forgotten > 0 || options.restart() == RunOptions.Restart.AFRESH;
        session.history = start.cut().isPresent() ? History.KEPT : again ? History.FORGOTTEN : History.NONE;
        first = first == null ? start : first;
        ownRunKey = start.runKey();
        return start;
    }

    /** Called once the sources have begun, before a run resumes. */
    void requireSameInput(Cut cut) {
        if (options.restart() != RunOptions.Restart.RESUME) {
            rules.requireSameInput(cut);
        }
    }

    private void settleDoubt(WriterGroup group, RunOptions.Restart choice) {
        if (!ledger.isInDoubt(group.key)) {
            return;
        }
        switch (choice) {
            case COMMIT_LANDED -> ledger.settle(group.key, true);
            case COMMIT_LOST, AFRESH -> ledger.settle(group.key, false);
            case WHEN_SAFE, RESUME ->
                throw new RunFailure(
                        RunFailure.IN_DOUBT,
                        group.stage().id() + ": the outcome of its last commit was lost",
                        "See whether the rows arrived, then run with --commit-landed=true or --commit-landed=false.",
                        null);
        }
    }

    private Start from(Checkpoint latest, Cut cut, Checkpoints checkpoints) {
        String runId = options.runId();
        long sequence = checkpoints.sequence();
        boolean over = checkpoints.isFinished(latest, cut) && (runId.isEmpty() || !runId.equals(cut.runId()));
        new Replay(session, state, rules, checkpoints, latest, cut).catchUp(flow);
        if (over && flow.mode() != Load.Mode.INCREMENTAL) {
            return afresh(sequence, Optional.empty(), Map.of());
        }
        if (!over && latest.last()) {
            return new Start(cut.runKey(), cut.runId(), sequence, Optional.of(cut), Map.of(), true);
        }
        Map<Destination, PlaceState> places = places(cut, checkpoints);
        flow.groups().forEach(group -> rules.requireSameAddress(group, cut, checkpoints));
        rules.requireSamePipeline(cut, places);
        if (over) {
            return afresh(sequence, Optional.of(cut), rules.requireCommittedRows(places, false));
        }
        if (!cut.runKey().equals(ownRunKey)) {
            rules.requireSameRun(cut, runId);
        }
        return new Start(
                cut.runKey(), runId, sequence, Optional.of(cut), rules.requireCommittedRows(places, true), false);
    }

    /** What the checkpoint knows of each destination. One that was replayed has its identity in its own checkpoint. */
    private Map<Destination, PlaceState> places(Cut cut, Checkpoints checkpoints) {
        Map<Destination, PlaceState> places = new HashMap<>();
        for (WriterGroup group : flow.groups()) {
            Map<String, PlaceState> listed = cut.placesOf(group.key);
            Map<String, PlaceState> own =
                    listed.values().stream().allMatch(place -> place.identity().isEmpty())
                            ? listed
                            : checkpoints
                                    .of(group)
                                    .map(checkpoint -> Cut.of(checkpoint).placesOf(group.key))
                                    .orElse(listed);
            for (Destination member : group.members) {
                PlaceState place = listed.get(member.name);
                if (place != null) {
                    places.putIfAbsent(
                            member,
                            place.withIdentity(
                                    own.getOrDefault(member.name, place).identity()));
                }
            }
        }
        return places;
    }

    private Start afresh(long sequence, Optional<Cut> continued, Map<Destination, PlaceState> places) {
        String runId = options.runId();
        // Only a run that is sure to read the same rows again may repeat its key, and with it its batches' keys.
        boolean repeatable = forgotten == 0 && (flow.mode() == Load.Mode.INCREMENTAL || !runId.isEmpty());
        String runKey = session.keyOf(repeatable ? runId + "/" + sequence : session.nonce() + "/" + sequence);
        return new Start(runKey, runId, sequence, continued, places, false);
    }
}
