package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.PlaceState;
import io.stagecoach.runtime.state.SplitState;
import io.stagecoach.runtime.state.WriterState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces a pipeline's checkpoint with one that the user has changed, under the next sequence number. */
final class StateEditor {
    private static final int CHOICES_SHOWN = 10;

    private final Session session;
    private final Flow flow;
    private final PipelineState state;
    private final Checkpoints checkpoints;

    StateEditor(Session session, Flow flow, PipelineState state) {
        if (flow.groups().isEmpty()) {
            throw RunFailure.invalid("a pipeline with no target has no checkpoint");
        }
        this.session = session;
        this.flow = flow;
        this.state = state;
        this.checkpoints = new Checkpoints(flow, state.ledger(), WriterGroup::recover);
    }

    void reset() {
        OtherAddresses.pending(flow, state.folder(), "").forEach(state::setApartFrom);
        store(Cut.RESET, true);
    }

    void set(OffsetChange change) {
        Optional<Checkpoint> latest = checkpoints.latest();
        Cut cut = latest.map(Cut::of)
                .filter(found -> !found.isReset())
                .orElseGet(() -> Cut.empty(session.keyOf(session.nonce()), flow.fingerprints(session.settings())));
        boolean between = latest.map(Checkpoint::last).orElse(true);
        requireSettled(cut, between);
        Step step = chooseSource(change);
        if (between && !flow.incremental().contains(step.stage)) {
            throw RunFailure.invalid(
                    step.stage,
                    "it is not incremental and no run is unfinished, so it has no offset to carry on from.");
        }
        try {
            step.stage.tell(Lifecycle.class, Lifecycle::begin);
            store(listDestinations(cut.withSplits(step.key(), changedSplits(step, cut, change)), step), between);
        } finally {
            step.stage.runInstance().tidy("discard", Lifecycle::discard);
        }
    }

    /** A new checkpoint would hide what the last one still has to bring about. */
    private void requireSettled(Cut cut, boolean between) {
        boolean unsettled = (between && state.ledger().isActive(cut.runKey()))
                || checkpoints.isMissing(flow)
                || !OtherAddresses.pending(flow, state.folder(), "").isEmpty()
                || flow.groups().stream()
                        .anyMatch(group -> state.ledger().isInDoubt(group.key)
                                || (!between
                                        && cut.writers().containsKey(group.key)
                                        && checkpoints.isBehind(group, checkpoints.sequence())));
        if (unsettled) {
            throw new RunFailure(
                    "state-unsettled",
                    "the last commit is not settled, as `stagecoach state show` tells",
                    "Run the pipeline to settle it, or use `stagecoach state reset` first.",
                    null);
        }
    }

    private Step chooseSource(OffsetChange change) {
        List<Step> sources = flow.sources();
        if (change.source().isEmpty() && !flow.incremental().isEmpty()) {
            sources = sources.stream()
                    .filter(step -> flow.incremental().contains(step.stage))
                    .toList();
        }
        String id = choose("source", change.source(), sources.stream().map(step -> step.stage.id()));
        List<Step> tables =
                sources.stream().filter(step -> step.stage.id().equals(id)).toList();
        String table = choose(
                "table",
                change.table(),
                tables.stream().map(step -> step.dataset().name()));
        return tables.stream()
                .filter(step -> step.dataset().name().equals(table))
                .findFirst()
                .orElseThrow();
    }

    private static List<SplitState> changedSplits(Step step, Cut cut, OffsetChange change) {
        List<SplitState> splits =
                new ArrayList<>(Optional.ofNullable(cut.splits().get(step.key()))
                        .orElseGet(() -> Start.plan(step).stream()
                                .map(split -> new SplitState(split, Offset.START, 0, false))
                                .toList()));
        String name = choose(
                "split", change.split(), splits.stream().map(it -> it.split().name()));
        splits.replaceAll(it -> it.split().name().equals(name)
                ? new SplitState(it.split(), changedOffset(step, it.offset(), change), it.rows(), false)
                : it);
        return splits;
    }

    private static Offset changedOffset(Step step, Offset offset, OffsetChange change) {
        try {
            return step.stage.ask(Source.class, source -> source.changeOffset(step.dataset(), offset, change.values()));
        } catch (RunFailure failure) {
            boolean refused = failure.getCause() instanceof StageException && !failure.stemsFromOutage();
            throw refused ? RunFailure.invalid(String.valueOf(failure.getMessage())) : failure;
        }
    }

    private static String choose(String kind, Optional<String> wanted, Stream<String> names) {
        List<String> all = names.distinct().toList();
        if (wanted.isPresent() ? all.contains(wanted.get()) : all.size() == 1) {
            return wanted.orElse(all.get(0));
        }
        String problem = wanted.map(name -> "there is no " + kind + " \"" + name + "\"")
                .orElse("name the " + kind + " with --" + kind);
        throw RunFailure.invalid(problem + "; the choices are "
                + all.stream()
                        .limit(CHOICES_SHOWN)
                        .map(name -> "\"" + name + "\"")
                        .collect(Collectors.joining(", "))
                + (all.size() > CHOICES_SHOWN ? " and " + (all.size() - CHOICES_SHOWN) + " more" : ""));
    }

    /** The user has now said where the destinations that a source feeds stand, whatever rows they hold. */
    private Cut listDestinations(Cut cut, Step source) {
        Cut listed = cut;
        for (WriterGroup group : flow.groups()) {
            Map<String, PlaceState> places = new LinkedHashMap<>(cut.placesOf(group.key));
            group.members.stream()
                    .filter(member -> member.step.origins.contains(source))
                    .forEach(member -> places.putIfAbsent(member.name, PlaceState.UNTOUCHED));
            if (places.size() > cut.placesOf(group.key).size()) {
                listed = listed.withWriter(group.key, new WriterState(group.address(), 0, places));
            }
        }
        return listed;
    }

    /** The ledger comes first, and takes it for all targets in one step. */
    private void store(Cut cut, boolean last) {
        long highest = Math.max(checkpoints.sequence(), state.ledger().highestInDoubt());
        Checkpoint checkpoint = new Checkpoint(highest + 1, last, cut.toBytes());
        state.ledger().overwrite(flow.groups().stream().map(group -> group.key).toList(), checkpoint, cut);
        state.clearJournal();
        for (WriterGroup group : flow.groups()) {
            if (group.storesCheckpoint()) {
                group.stage().tell(Target.class, target -> target.storeCheckpoint(group.load(), checkpoint));
            }
        }
    }
}
