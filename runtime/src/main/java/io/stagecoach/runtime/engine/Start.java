package io.stagecoach.runtime.engine;

import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.SplitState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Where an attempt starts.
 *
 * @param runKey tells this run from every other, across its resumes
 * @param runId what the user called the run, or empty
 * @param sequence the highest sequence number that has been committed
 * @param cut the checkpoint that it starts from: of this run if it resumes, else of the run that it continues
 * @param places what that checkpoint knows of the destinations
 * @param complete whether this run has made its last commit, and only has to be published
 */
record Start(
        String runKey,
        String runId,
        long sequence,
        Optional<Cut> cut,
        Map<Destination, PlaceState> places,
        boolean complete) {
    /** Whether this run has committed to the destination. */
    boolean resumes(Destination destination) {
        return ownCut().isPresent() && placeOf(destination).opened();
    }

    PlaceState placeOf(Destination destination) {
        return places.getOrDefault(destination, PlaceState.UNTOUCHED);
    }

    /** Asks a source how to divide a dataset. */
    static List<Split> plan(Step source) {
        List<Split> plan = source.stage.ask(Source.class, it -> List.copyOf(it.plan(source.dataset())));
        if (plan.stream().map(Split::name).distinct().count() < plan.size()) {
            throw new RunFailure("bad-plan", source.stage.id() + ": two of its splits have the same name", "", null);
        }
        return plan;
    }

    /** A source's splits, newly planned and each at its start. */
    static List<SplitState> unread(Step source) {
        return plan(source).stream()
                .map(split -> new SplitState(split, Offset.START, 0, false))
                .toList();
    }

    /** The checkpoint, if it is this run's own. */
    Optional<Cut> ownCut() {
        return cut.filter(earlier -> earlier.runKey().equals(runKey));
    }

    /** A source's splits: as the checkpoint has them, with any that an incremental source has gained; or newly planned. */
    List<SplitState> splitsOf(Step source, boolean incremental) {
        List<SplitState> earlier = cut.map(it -> it.splits().get(source.key())).orElse(null);
        if (earlier != null && ownCut().isPresent()) {
            // An incremental split that had no more data then may have some now.
            List<SplitState> kept = new ArrayList<>();
            earlier.forEach(state -> kept.add(
                    new SplitState(state.split(), state.offset(), state.rows(), state.done() && !incremental)));
            if (incremental) {
                Set<String> known =
                        earlier.stream().map(state -> state.split().name()).collect(Collectors.toSet());
                unread(source).stream()
                        .filter(state -> !known.contains(state.split().name()))
                        .forEach(kept::add);
            }
            return kept;
        }
        Map<String, Offset> reached = new HashMap<>();
        if (earlier != null && incremental) {
            earlier.forEach(state -> reached.put(state.split().name(), state.offset()));
        }
        return plan(source).stream()
                .map(split -> new SplitState(split, reached.getOrDefault(split.name(), Offset.START), 0, false))
                .toList();
    }

    /** A stateful processor's state. One that finished an earlier run has not finished this one. */
    Optional<ProcessorState> stateOf(Step processor) {
        return cut.map(it -> it.processors().get(processor.key()))
                .map(state -> ownCut().isPresent() ? state : new ProcessorState(state.saved(), false));
    }
}
