package io.stagecoach.server.runs;

import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Operation;
import io.stagecoach.runtime.engine.Sample;
import io.stagecoach.runtime.pipeline.Port;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of one output as the API shows them: their fields once, and their values as text. */
public record Rows(String stage, String output, String dataset, List<Column> fields, List<Values> rows) {
    /** One field. */
    public record Column(String name, String type, boolean nullable, boolean key) {}

    /** @param absent the indexes of the fields that the row lacks */
    public record Values(
            Operation operation,
            List<@Nullable Object> values,
            @Nullable List<Integer> absent) {}

    /** A rejected row, with the reason. */
    public record Rejected(
            String stage,
            String code,
            @Nullable String field,
            String message,
            List<String> fields,
            List<@Nullable Object> values) {}

    /** The samples of all outputs that carry data. */
    static List<Rows> of(List<Sample> samples) {
        return samples.stream()
                .filter(sample ->
                        !sample.output().equals(Port.ERRORS) && !sample.output().equals(Port.EVENTS))
                .filter(sample -> !sample.rows().isEmpty() || sample.schema().isKnown())
                .map(Rows::of)
                .toList();
    }

    private static Rows of(Sample sample) {
        Map<String, Column> columns = new LinkedHashMap<>();
        Stream.concat(Stream.of(sample.schema()), sample.rows().stream().map(Sample.Shown::schema))
                .distinct()
                .forEach(schema -> schema.fields()
                        .forEach(field -> columns.putIfAbsent(
                                field.name(),
                                new Column(
                                        field.name(),
                                        field.type().toString(),
                                        field.nullable(),
                                        schema.key().contains(field.name())))));
        List<String> names = List.copyOf(columns.keySet());
        return new Rows(
                sample.stage(),
                sample.output(),
                sample.dataset(),
                List.copyOf(columns.values()),
                sample.rows().stream().map(row -> valuesOf(row, names)).toList());
    }

    private static Values valuesOf(Sample.Shown row, List<String> names) {
        List<Integer> absent = IntStream.range(0, names.size())
                .filter(index -> !row.values().containsKey(names.get(index)))
                .boxed()
                .toList();
        return new Values(row.operation(), pick(row, names), absent.isEmpty() ? null : absent);
    }

    private static List<@Nullable Object> pick(Sample.Shown row, List<String> names) {
        List<@Nullable Object> values = new ArrayList<>();
        names.forEach(name -> values.add(row.values().get(name)));
        return values;
    }

    static List<Rejected> rejectedIn(List<Sample> samples) {
        List<Rejected> rejected = new ArrayList<>();
        for (Sample sample : samples) {
            for (Sample.Shown row : sample.output().equals(Port.ERRORS) ? sample.rows() : List.<Sample.Shown>of()) {
                List<String> own = row.values().keySet().stream()
                        .filter(name -> !ErrorFields.contains(name))
                        .toList();
                rejected.add(new Rejected(
                        sample.stage(),
                        String.valueOf(row.values().get("error_code")),
                        (String) row.values().get("error_field"),
                        String.valueOf(row.values().get("error_message")),
                        own,
                        pick(row, own)));
            }
        }
        return rejected;
    }
}
