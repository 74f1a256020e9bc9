package io.stagecoach.runtime.state;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.document.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The content of a checkpoint: one consistent moment of a run. It is stored as JSON, in gzip if it is long.
 *
 * @param runKey tells this run from every other, across its resumes
 * @param runId what the user called the run, or empty
 * @param prepared whether the run began by preparing a destination, as by emptying it
 * @param fingerprints for each stage, a digest of what it read or how it processed
 * @param splits the plan and offsets of each source's datasets
 * @param departed the datasets that earlier checkpoints had splits for, latest last
 * @param processors the state of each stateful processor, for each dataset
 * @param counts each stage's counts
 * @param counters what each stage counted itself
 * @param writers by checkpoint key
 */
public record Cut(
        String runKey,
        String runId,
        boolean prepared,
        Map<String, String> fingerprints,
        Map<String, List<SplitState>> splits,
        List<String> departed,
        Map<String, ProcessorState> processors,
        Map<String, Counts> counts,
        Map<String, Map<String, Long>> counters,
        Map<String, WriterState> writers) {
    /** Stands in for a checkpoint that the user has had forgotten. */
    public static final Cut RESET = empty("", Map.of());

    private static final int FORMAT = 1;
    private static final int LONGEST_PLAIN = 2000;
    private static final int MOST_DEPARTED = 1000;

    /** The cut of a run that has read and written nothing. */
    public static Cut empty(String runKey, Map<String, String> fingerprints) {
        return new Cut(runKey, "", false, fingerprints, Map.of(), List.of(), Map.of(), Map.of(), Map.of(), Map.of());
    }

    public boolean isReset() {
        return runKey.isEmpty();
    }

    public Cut withSplits(String step, List<SplitState> plan) {
        return new Cut(
                runKey,
                runId,
                prepared,
                fingerprints,
                with(splits, step, plan),
                departed,
                processors,
                counts,
                counters,
                writers);
    }

    public Cut withWriter(String key, WriterState writer) {
        return new Cut(
                runKey,
                runId,
                prepared,
                fingerprints,
                splits,
                departed,
                processors,
                counts,
                counters,
                with(writers, key, writer));
    }

    /** What has departed by the time of a later cut, which has splits for these datasets. */
    public List<String> departedFrom(Set<String> present) {
        List<String> all = Stream.concat(departed.stream(), splits.keySet().stream())
                .filter(key -> !present.contains(key))
                .distinct()
                .toList();
        return all.subList(Math.max(0, all.size() - MOST_DEPARTED), all.size());
    }

    /** The destinations of the writers with this checkpoint key. */
    public Map<String, PlaceState> placesOf(String key) {
        WriterState writer = writers.get(key);
        return writer == null ? Map.of() : writer.places();
    }

    public byte[] toBytes() {
        Map<String, Object> fields = Map.of(
                "format", FORMAT,
                "runKey", runKey,
                "runId", runId,
                "prepared", prepared,
                "fingerprints", fingerprints,
                "splits",
                        each(
                                splits,
                                plan -> plan.stream().map(SplitState::toJson).toList()),
                "processors", each(processors, ProcessorState::toJson),
                "counts", each(counts, Counts::toJson),
                "counters", counters,
                "writers", each(writers, WriterState::toJson));
        byte[] json = Json.write(departed.isEmpty() ? fields : with(fields, "departed", departed), false);
        return json.length <= LONGEST_PLAIN ? json : Versioned.compress(json);
    }

    public static Cut of(Checkpoint checkpoint) {
        return Versioned.read(
                "a checkpoint",
                checkpoint.bytes(),
                FORMAT,
                json -> new Cut(
                        json.text("runKey"),
                        json.text("runId"),
                        json.flag("prepared"),
                        json.textMap("fingerprints"),
                        json.map(
                                "splits",
                                (plans, name) -> plans.objects(name).stream()
                                        .map(SplitState::read)
                                        .toList()),
                        json.has("departed") ? json.texts("departed") : List.of(),
                        json.map("processors", (states, name) -> ProcessorState.read(states.object(name))),
                        json.map("counts", (stages, name) -> Counts.read(stages.object(name))),
                        json.map("counters", (stages, name) -> stages.map(name, Json::number)),
                        json.map("writers", (writers, name) -> WriterState.read(writers.object(name)))));
    }

    private static <T> Map<String, T> with(Map<String, T> values, String name, T value) {
        Map<String, T> changed = new LinkedHashMap<>(values);
        changed.put(name, value);
        return changed;
    }

    static <T> Map<String, Object> each(Map<String, T> values, Function<T, Object> toJson) {
        Map<String, Object> json = new LinkedHashMap<>();
        values.forEach((name, value) -> json.put(name, toJson.apply(value)));
        return json;
    }
}
