package io.stagecoach.runtime.state;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.document.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The content of a checkpoint: one consistent moment of a run. It is stored as JSON.
 *
 * @param runKey tells this run from every other, across its resumes
 * @param runId what the user called the run, or empty
 * @param fingerprints for each stage, a digest of what it read or how it processed
 * @param splits the plan and offsets of each source's datasets
 * @param processors the state of each stateful processor, for each dataset
 * @param counts each stage's counts
 * @param writers for each writer's checkpoint key, how many rows it rejected in this commit
 */
public record Cut(
        String runKey,
        String runId,
        Map<String, String> fingerprints,
        Map<String, List<SplitState>> splits,
        Map<String, ProcessorState> processors,
        Map<String, Counts> counts,
        Map<String, Long> writers) {

    private static final int FORMAT = 1;

    public byte[] toBytes() {
        return Json.write(
                Map.of(
                        "format", FORMAT,
                        "runKey", runKey,
                        "runId", runId,
                        "fingerprints", fingerprints,
                        "splits",
                                each(
                                        splits,
                                        plan -> plan.stream()
                                                .map(SplitState::toJson)
                                                .toList()),
                        "processors", each(processors, ProcessorState::toJson),
                        "counts", each(counts, Counts::toJson),
                        "writers", writers),
                false);
    }

    public static Cut of(Checkpoint checkpoint) {
        return Versioned.read(
                "a checkpoint",
                checkpoint.bytes(),
                FORMAT,
                json -> new Cut(
                        json.text("runKey"),
                        json.text("runId"),
                        json.textMap("fingerprints"),
                        json.map(
                                "splits",
                                (plans, name) -> plans.objects(name).stream()
                                        .map(SplitState::read)
                                        .toList()),
                        json.map("processors", (states, name) -> ProcessorState.read(states.object(name))),
                        json.map("counts", (stages, name) -> Counts.read(stages.object(name))),
                        json.map("writers", Json::number)));
    }

    static <T> Map<String, Object> each(Map<String, T> values, Function<T, Object> toJson) {
        Map<String, Object> json = new LinkedHashMap<>();
        values.forEach((name, value) -> json.put(name, toJson.apply(value)));
        return json;
    }
}
