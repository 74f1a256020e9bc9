package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import java.util.List;
import java.util.Map;

/** A row and its operation. */
public record Change(Operation operation, Map<String, Object> fields) {
    /** @param fields names and values in turn */
    public static Change of(Operation operation, Object... fields) {
        return new Change(operation, Runs.with(Map.of(), fields));
    }

    /** A source of the changes, in batches of the given size. */
    public static Map<String, Object> source(List<Change> changes, int batchSize) {
        return GivenRows.of(number -> number * batchSize >= changes.size()
                ? null
                : batch(changes.subList(number * batchSize, Math.min((number + 1) * batchSize, changes.size()))));
    }

    public static Map<String, Object> source(Change... changes) {
        return source(List.of(changes), changes.length);
    }

    public static Batch batch(List<Change> changes) {
        List<String> names = changes.stream()
                .flatMap(change -> change.fields.keySet().stream())
                .distinct()
                .toList();
        Object[] values = changes.stream()
                .flatMap(change -> names.stream().map(name -> change.fields.getOrDefault(name, GivenRows.ABSENT)))
                .toArray();
        return GivenRows.batch(String.join(",", names), values)
                .withOperations(changes.stream().map(Change::operation).toList());
    }
}
