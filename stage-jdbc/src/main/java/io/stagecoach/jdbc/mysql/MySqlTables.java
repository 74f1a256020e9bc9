package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Some tables of one schema, which one query of {@code information_schema} asks about. */
record MySqlTables(String schema, List<String> names) {
    private static final int MOST_NAMES = 1000;

    static List<MySqlTables> grouping(List<TableName> tables) {
        Map<String, List<String>> bySchema = new TreeMap<>();
        tables.forEach(table -> bySchema.computeIfAbsent(table.schema(), schema -> new ArrayList<>())
                .add(table.name()));
        List<MySqlTables> groups = new ArrayList<>();
        bySchema.forEach((schema, names) -> {
            for (int start = 0; start < names.size(); start += MOST_NAMES) {
                groups.add(new MySqlTables(schema, names.subList(start, Math.min(names.size(), start + MOST_NAMES))));
            }
        });
        return groups;
    }

    /** The server looks a single name up, and for a list goes through the schema's names. */
    Sql where(String schemaColumn, String tableColumn) {
        String test = names.size() == 1 ? " = ?" : " IN (?" + ", ?".repeat(names.size() - 1) + ")";
        return Sql.of(" WHERE " + schemaColumn + " = ? AND " + tableColumn, schema)
                .then(new Sql(test, List.copyOf(names)));
    }

    /** The rows of a query, in order, by their column {@code table_name}. */
    static <T> Map<String, List<T>> byTable(Session session, Sql query, Session.RowMapper<T> mapper)
            throws SQLException {
        Map<String, List<T>> rows = new HashMap<>();
        for (Map.Entry<String, T> row :
                session.query(query, it -> Map.entry(it.getString("table_name"), mapper.map(it)))) {
            rows.computeIfAbsent(row.getKey(), name -> new ArrayList<>()).add(row.getValue());
        }
        return rows;
    }
}
