package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Spells rows so that two are equal if their texts are, and says how lists of them differ. */
final class Rows {
    private static final int SHOWN = 3;
    private static final int MAX_CHARACTERS = 200;

    private Rows() {}

    static Stream<Row> in(List<Batch> batches) {
        return batches.stream().flatMap(batch -> StreamSupport.stream(batch.spliterator(), false));
    }

    /** A row's operation, unless that is an insert, and its fields by name. */
    static String spell(Row row, Set<String> ignored) {
        Map<String, @Nullable Object> values = row.toMap();
        values.keySet().removeAll(ignored);
        return (row.operation() == Operation.INSERT ? "" : row.operation() + " ") + spell(values);
    }

    static List<String> spell(List<Batch> batches, Set<String> ignored) {
        return in(batches).map(row -> spell(row, ignored)).toList();
    }

    /** The rows of all outputs, each marked with its output unless that is the main one. */
    static List<String> spell(Outcome outcome, Set<String> ignored) {
        List<String> rows = new ArrayList<>();
        for (String output : outcome.outputs()) {
            String mark = output.equals(BatchMaker.MAIN) ? "" : " in " + output;
            spell(outcome.batches(output), ignored).forEach(row -> rows.add(row + mark));
        }
        return rows;
    }

    static String spell(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, String> members = new TreeMap<>();
            map.forEach((name, member) -> members.put(String.valueOf(name), spell(member)));
            return members.toString();
        } else if (value instanceof List<?> list) {
            return list.stream().map(Rows::spell).toList().toString();
        } else if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return value instanceof String text ? '"' + text.replace("\"", "\\\"") + '"' : String.valueOf(value);
    }

    /** The rows of {@code rows} that are left when each of {@code others} has cancelled one. */
    static List<String> minus(List<String> rows, List<String> others) {
        Map<String, Integer> counts = new HashMap<>();
        others.forEach(row -> counts.merge(row, 1, Integer::sum));
        List<String> left = new ArrayList<>();
        for (String row : rows) {
            if (counts.merge(row, -1, Integer::sum) < 0) {
                left.add(row);
            }
        }
        return left;
    }

    /** Which rows are missing, repeated or new, in any order; nothing if there are none. */
    static Optional<String> difference(List<String> expected, List<String> actual) {
        Set<String> known = Set.copyOf(expected);
        Map<Boolean, List<String>> surplus =
                minus(actual, expected).stream().collect(Collectors.partitioningBy(known::contains));
        String text = clause(minus(expected, actual), "missing")
                + clause(surplus.getOrDefault(true, List.of()), "repeated")
                + clause(surplus.getOrDefault(false, List.of()), "unexpected");
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }

    static String count(long rows) {
        return rows == 1 ? "1 row" : rows + " rows";
    }

    /** The first few rows. */
    static String sample(List<String> rows) {
        return rows.stream()
                        .limit(SHOWN)
                        .map(row -> row.length() > MAX_CHARACTERS ? row.substring(0, MAX_CHARACTERS) + "..." : row)
                        .collect(Collectors.joining(", "))
                + (rows.size() > SHOWN ? " and " + (rows.size() - SHOWN) + " more" : "");
    }

    private static String clause(List<String> rows, String word) {
        return rows.isEmpty() ? "" : "\n      " + word + ": " + sample(rows);
    }
}
