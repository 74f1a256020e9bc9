package io.stagecoach.jdbc.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes the statements for rows that have the same fields. */
public final class RowStatements {
    private final String table;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> present = new ArrayList<>();
    private final List<Integer> keys = new ArrayList<>();
    private final List<Integer> others = new ArrayList<>();

    /** How an INSERT is spelled around its columns. */
    public record InsertHead(String withoutColumns, String beforeValues) {}

    RowStatements(SqlSyntax syntax, TableName table, List<String> key, Rows rows, int row) {
        this.table = syntax.quote(table);
        for (int place = 0; place < rows.columns().size(); place++) {
            String name = rows.columns().get(place).name();
            names.add(syntax.quote(name));
            if (!rows.values().get(place).isAbsent(row)) {
                present.add(place);
                (key.contains(name) ? keys : others).add(place);
            }
        }
    }

    /** The quoted columns that an update sets. Naming a key would move the row on Greenplum, or be refused. */
    public List<String> assigned() {
        return others.stream().map(names::get).toList();
    }

    public RowStatement insert(InsertHead head) {
        return present.isEmpty()
                ? new RowStatement("INSERT INTO " + table + " " + head.withoutColumns(), present)
                : insertFrom(head, " VALUES (").then(")");
    }

    /** An INSERT whose values are a select list, to which a WHERE can be added. */
    public RowStatement insertSelected(InsertHead head) {
        return insertFrom(head, " SELECT ");
    }

    public RowStatement update() {
        return setting(others).then(where());
    }

    /** An UPDATE of the key too, which has yet to say of which rows. */
    RowStatement settingAll() {
        return setting(present);
    }

    RowStatement hasKey() {
        return new RowStatement(list(keys, " = ?", " AND "), keys);
    }

    RowStatement delete() {
        return new RowStatement("DELETE FROM " + table, List.of()).then(where());
    }

    RowStatement find() {
        return new RowStatement("SELECT 1 FROM " + table, List.of()).then(where());
    }

    private RowStatement insertFrom(InsertHead head, String source) {
        return new RowStatement(
                "INSERT INTO " + table + " (" + list(present, "", ", ") + ")" + head.beforeValues() + source + "?"
                        + ", ?".repeat(present.size() - 1),
                present);
    }

    private RowStatement setting(List<Integer> places) {
        return new RowStatement("UPDATE " + table + " SET " + list(places, " = ?", ", "), places);
    }

    private RowStatement where() {
        return new RowStatement(" WHERE ", List.of()).then(hasKey());
    }

    private String list(List<Integer> places, String afterEach, String between) {
        StringJoiner list = new StringJoiner(between);
        for (int place : places) {
            list.add(names.get(place) + afterEach);
        }
        return list.toString();
    }
}
