package io.stagecoach.runtime.engine;

import io.stagecoach.api.Load;
import io.stagecoach.runtime.pipeline.Settings;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.runtime.state.Digest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A graph once its stages have described themselves.
 *
 * @param steps each after those that feed it
 * @param destinations those of the writers, in the order in which they commit
 * @param incremental the sources that carry on from run to run
 * @param canReplay whether every source can read its rows again
 */
record Flow(
        List<Step> steps,
        List<Destination> destinations,
        Load.Mode mode,
        Set<RunStage> incremental,
        boolean canReplay) {

    List<Step> sources() {
        return steps.stream().filter(step -> step.kind == Step.Kind.SOURCE).toList();
    }

    /** Tells each target's report what its writers promise now. */
    void notePromises() {
        destinations.stream()
                .collect(Collectors.groupingBy(
                        destination -> destination.step.stage,
                        Collectors.mapping(destination -> destination.guarantee, Collectors.toList())))
                .forEach(RunStage::promise);
    }

    /**
     * For each stage, a digest of what it reads or does. A target that names its destination is left out, since
     * a checkpoint lists its destinations.
     */
    Map<String, String> fingerprints(Settings settings) {
        Set<Step> unnamed = destinations.stream()
                .filter(destination -> !destination.named)
                .map(destination -> destination.step)
                .collect(Collectors.toSet());
        Map<String, String> fingerprints = new TreeMap<>();
        for (Step step : steps) {
            StageNode node = step.stage.node;
            if (step.kind != Step.Kind.WRITER || (unnamed.contains(step) && !step.errorRows)) {
                String inputs = node.allInputs().stream()
                        .map(port -> port.stage() + "." + port.output())
                        .collect(Collectors.joining(" "));
                String digest = Digest.of(
                        node.type().descriptor().name(),
                        node.identity(),
                        inputs,
                        step.dataset().name());
                fingerprints.merge(node.id(), digest, Digest::of);
            }
        }
        settings.timeZone().ifPresent(zone -> fingerprints.put("the setting timeZone", zone.getId()));
        return fingerprints;
    }
}
