package io.stagecoach.testkit;

import io.stagecoach.api.Row;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Judges the rows and splits that a source was seen to give. */
final class SourceEvidence {
    private static final Pattern TYPED = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?|true|false|\\d{4}-\\d\\d-\\d\\d.*");

    private SourceEvidence() {}

    /** Fails if every value is text, and some field holds only what looks like another type. */
    static void requireTypes(List<Row> rows) {
        Map<String, String> examples = new TreeMap<>();
        Set<String> realText = new HashSet<>();
        for (Row row : rows) {
            for (Map.Entry<String, ?> field : row.toMap().entrySet()) {
                if (field.getValue() instanceof String text
                        && TYPED.matcher(text).matches()) {
                    examples.putIfAbsent(field.getKey(), text);
                } else if (field.getValue() instanceof String) {
                    realText.add(field.getKey());
                } else if (field.getValue() != null) {
                    return;
                }
            }
        }
        examples.keySet().removeAll(realText);
        if (!examples.isEmpty()) {
            throw Rule.TYPES.broken("every value is text, even those of " + Rows.spell(examples) + ".");
        }
    }

    static void requireNoOverlap(Reading reading, Set<String> varyingFields) {
        Map<List<String>, String> splitOfRow = new HashMap<>();
        for (Reading.Produce call : reading.calls()) {
            for (String row : Rows.spell(call.batches, varyingFields)) {
                String other = splitOfRow.putIfAbsent(List.of(call.dataset, row), call.split);
                if (other != null && !other.equals(call.split)) {
                    throw Rule.SPLITS.broken("the splits \"" + other + "\" and \"" + call.split + "\" both gave " + row
                            + ". If the data holds that row twice, override expectedRows().");
                }
            }
        }
    }

    static boolean isDivided(Reading reading) {
        List<Reading.Produce> calls = reading.calls();
        return calls.stream()
                        .map(call -> List.of(call.dataset, call.split))
                        .distinct()
                        .count()
                > calls.stream().map(call -> call.dataset).distinct().count();
    }
}
