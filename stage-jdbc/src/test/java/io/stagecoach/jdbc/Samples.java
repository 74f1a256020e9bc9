package io.stagecoach.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;

/** A table with a column for each of some types, and a row for each of their values. Its last row is of NULLs. */
final class Samples {
    private final List<String> types = new ArrayList<>();
    private final List<List<String>> values = new ArrayList<>();

    /** @param literals in SQL */
    void add(String type, String... literals) {
        types.add(type);
        values.add(List.of(literals));
    }

    /** The columns are named by their places here: {@code c0}, {@code c1} and so on. */
    List<String> types() {
        return types;
    }

    String[] statements(String table) {
        StringJoiner columns = new StringJoiner(", ", "CREATE TABLE " + table + " (id int PRIMARY KEY, ", ")");
        for (int place = 0; place < types.size(); place++) {
            columns.add("c" + place + " " + types.get(place));
        }
        List<String> statements = new ArrayList<>(List.of(columns.toString()));
        int rows = values.stream().mapToInt(List::size).max().orElse(0) + 1;
        for (int row = 0; row < rows; row++) {
            StringJoiner insert = new StringJoiner(", ", "INSERT INTO " + table + " VALUES (" + row + ", ", ")");
            for (List<String> column : values) {
                insert.add(row < column.size() ? column.get(row) : "NULL");
            }
            statements.add(insert.toString());
        }
        return statements.toArray(String[]::new);
    }

    /** @param shown SQL that shows a column, given its name and its type */
    List<String> contents(TestDatabase db, String table, BinaryOperator<String> shown) {
        StringJoiner query = new StringJoiner(", ", "SELECT ", " FROM " + table + " ORDER BY id");
        for (int place = 0; place < types.size(); place++) {
            query.add(shown.apply("c" + place, types.get(place)));
        }
        return db.rows(query.toString());
    }
}
