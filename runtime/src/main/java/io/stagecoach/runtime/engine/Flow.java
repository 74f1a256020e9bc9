package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.runtime.state.Digest;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A graph once its stages have described themselves.
 *
 * @param steps each after those that feed it
 * @param stations the steps of each thread that takes batches, each after those that feed it
 * @param groups in the order in which they commit
 * @param incremental the sources that carry on from run to run
 * @param pipes the sources that can't read their rows again
 */
record Flow(
        List<Step> steps,
        List<List<Step>> stations,
        List<WriterGroup> groups,
        Load.Mode mode,
        Set<RunStage> incremental,
        Set<RunStage> pipes) {
    List<Step> sources() {
        return steps.stream().filter(step -> step.kind == Step.Kind.SOURCE).toList();
    }

    /** The groups whose station a step is the first of: one, or one for each of several writers; none for a processor. */
    List<WriterGroup> groupsOf(Step first) {
        return groups.stream().filter(group -> group.leader().step == first).toList();
    }

    /** The place of the station that runs a step; -1 if lanes do. */
    int stationOf(Step step) {
        return IntStream.range(0, stations.size())
                .filter(station -> stations.get(station).contains(step))
                .findFirst()
                .orElse(-1);
    }

    Map<Step, Integer> placesOfSteps() {
        Map<Step, Integer> places = new HashMap<>();
        steps.forEach(step -> places.put(step, places.size()));
        return places;
    }

    /**
     * Names an input of a station once for each time that it will be ended.
     *
     * @param enders how many stations end what follows a step that is no source
     */
    void countEnds(ToIntFunction<Step> enders, Consumer<Step.Edge> input) {
        for (Step step : steps) {
            int times = switch (step.kind) {
                case SOURCE -> 1;
                case INLINE -> 0;
                case STATEFUL, WRITER -> enders.applyAsInt(step);
            };
            IntStream.range(0, times).forEach(time -> step.handovers().forEach(input));
        }
    }

    List<Destination> destinations() {
        return groups.stream()
                .filter(group -> !group.extra)
                .flatMap(group -> group.members.stream())
                .toList();
    }

    /** The part of the state folder for the pipeline with its first target. */
    StateFolder stateFolder(Session session) {
        Path root = session.environment().stateFolder();
        if (groups.isEmpty()) {
            return StateFolder.of(root, session.pipelineKey(), Digest.of(""));
        }
        WriterGroup first = groups.get(0);
        StateFolder own = StateFolder.of(root, first.key, first.address());
        if (mode != Load.Mode.INCREMENTAL || first.stage().ask(Target.class, SharingTarget.class::isInstance)) {
            return own;
        }
        // This target has a group for each table, and another may have come first when the checkpoint was made.
        return own.orKeeperOf(groups.stream()
                .filter(group -> group.stage() == first.stage())
                .map(group -> group.key)
                .toList());
    }

    /** Takes that part for as long as the pipeline runs or its checkpoint is changed. */
    PipelineState lockState(Session session) {
        try {
            return PipelineState.lock(
                    stateFolder(session), session.environment().running());
        } catch (StageException e) {
            String advice = e.getCause() instanceof IOException
                    ? "Name another state folder with --state or STAGECOACH_STATE."
                    : "";
            throw new RunFailure(e.code(), String.valueOf(e.getMessage()), advice, e);
        }
    }

    /** For each target, the least that its writers promise now. */
    Map<RunStage, Guarantee> promises() {
        Map<RunStage, Guarantee> promises = new LinkedHashMap<>();
        for (WriterGroup group : groups) {
            Guarantee guarantee = group.guarantee();
            for (Destination member : group.members) {
                promises.merge(member.step.stage, guarantee, BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return promises;
    }

    /** Tells each target's report what its writers promise now. */
    void notePromises() {
        promises().forEach(RunStage::promise);
    }

    /**
     * For each stage, a digest of what it reads or does. The first target to name a destination is left out, since a
     * checkpoint lists its destinations.
     */
    Map<String, String> fingerprints(Settings settings) {
        Map<String, String> fingerprints = new TreeMap<>();
        for (Step step : steps) {
            if (step.kind != Step.Kind.WRITER) {
                addFingerprint(step, step.stage.node.identity(), fingerprints);
            }
        }
        Set<List<String>> places = new HashSet<>();
        for (Destination destination : destinations()) {
            Step step = destination.step;
            boolean first = places.add(List.of(destination.address, destination.name));
            if (!step.errorRows && !(destination.named && first)) {
                addFingerprint(step, destination.named ? destination.name : step.stage.node.identity(), fingerprints);
            }
        }
        settings.timeZone().ifPresent(zone -> fingerprints.put("the setting timeZone", zone.getId()));
        return fingerprints;
    }

    private void addFingerprint(Step step, String identity, Map<String, String> fingerprints) {
        StageNode node = step.stage.node;
        // A stage's options may list every table, so they are digested once and not for each.
        String before = fingerprints.computeIfAbsent(
                node.id(),
                id -> Digest.of(
                        node.type().descriptor().name(),
                        identity,
                        node.allInputs().stream()
                                .map(port -> port.stage() + "." + port.output())
                                .collect(Collectors.joining(" "))));
        if (!mayComeAndGo(step)) {
            fingerprints.put(node.id(), Digest.of(before, step.dataset().name()));
        }
    }

    /**
     * Whether a step is there only because an incremental source has found its table, as by a pattern. A processor
     * that unites tables of several names is not, since its state would be lost if they were parted.
     */
    private boolean mayComeAndGo(Step step) {
        return step.origins.stream()
                .allMatch(origin -> incremental.contains(origin.stage)
                        && (step.kind == Step.Kind.WRITER
                                || origin.dataset().name().equals(step.dataset().name())));
    }

    /** Whether a resumed run reads a source from its start, because its rows only fill side inputs that are not saved. */
    boolean rereads(Step source) {
        return !incremental().contains(source.stage)
                && !pipes().contains(source.stage)
                && !source.handovers().isEmpty()
                && source.handovers().stream().allMatch(edge -> edge.side() && edge.to().reloadsSide);
    }

    /** Whether a resumed run would give a step all of its side input again. */
    boolean refills(Step step) {
        return steps().stream()
                .filter(from ->
                        from.kind != Step.Kind.INLINE && from.handovers().contains(new Step.Edge(step, true)))
                .allMatch(from -> from.kind == Step.Kind.SOURCE && rereads(from));
    }
}
