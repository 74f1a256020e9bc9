package io.stagecoach.cli;

import io.stagecoach.runtime.state.Counts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Text in aligned columns, under a heading. */
final class Table {
    private static final int MAX_VALUE_LENGTH = 40;

    private final List<List<String>> lines = new ArrayList<>();
    private final Set<Integer> rightAligned = new HashSet<>();

    Table(String... headings) {
        lines.add(List.of(headings));
    }

    /** Rows of data, with a column for each field that any of them has. */
    static Table ofRows(List<Map<String, @Nullable Object>> rows) {
        Set<String> fields = new LinkedHashSet<>();
        rows.forEach(row -> fields.addAll(row.keySet()));
        Table table = new Table(fields.toArray(new String[0]));
        for (Map<String, @Nullable Object> row : rows) {
            table.add(fields.stream().map(field -> cell(row, field)).toArray());
        }
        return table;
    }

    /** The rows that each stage has handled. */
    static Table ofCounts(Map<String, Counts> stages) {
        Table table = new Table("stage", "read", "written", "errors");
        stages.forEach((id, counts) -> table.add(id, counts.read(), counts.written(), counts.errors()));
        return table;
    }

    private static String cell(Map<String, @Nullable Object> row, String field) {
        if (row.get(field) == null) {
            return row.containsKey(field) ? "NULL" : "";
        }
        String text = Console.harmless(String.valueOf(row.get(field)))
                .replace("\n", "\\n")
                .replace("\t", "\\t");
        return field.equals("error_message") || text.codePointCount(0, text.length()) <= MAX_VALUE_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_LENGTH - 3)) + "...";
    }

    /** Adds a line. A {@code Long} is a count, and is set to the right. */
    Table add(Object... cells) {
        List<String> line = new ArrayList<>();
        for (Object cell : cells) {
            if (cell instanceof Long) {
                rightAligned.add(line.size());
            }
            line.add(cell instanceof Long count ? Figures.count(count) : cell.toString());
        }
        lines.add(line);
        return this;
    }

    @Override
    public String toString() {
        int[] widths = new int[lines.get(0).size()];
        for (List<String> line : lines) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(line.get(column)));
            }
        }
        StringJoiner text = new StringJoiner("\n");
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int column = 0; column < widths.length; column++) {
                String cell = line.get(column);
                String padding = " ".repeat(widths[column] - width(cell));
                cells.add(rightAligned.contains(column) ? padding + cell : cell + padding);
            }
            text.add(cells.toString().stripTrailing());
        }
        return text.toString();
    }

    private static int width(String text) {
        return text.codePoints()
                .map(point -> Character.isIdeographic(point) ? 2 : 1)
                .sum();
    }
}
