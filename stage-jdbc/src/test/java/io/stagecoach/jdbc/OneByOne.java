package io.stagecoach.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Applies changes by plain statements that each commit, and so says what the stage must leave. */
final class OneByOne {
    final List<Change> refused = new ArrayList<>();
    final Map<String, Long> unmatched = new HashMap<>();
    private final String table;
    private final List<String> key;

    OneByOne(TestDatabase db, String table, List<String> key, List<Change> changes) throws SQLException {
        this.table = table;
        this.key = key;
        try (Connection connection = db.opener().open();
                Statement statement = connection.createStatement()) {
            for (Change change : changes) {
                try {
                    apply(statement, change);
                } catch (SQLException e) {
                    refused.add(change);
                }
            }
        }
    }

    private void apply(Statement statement, Change change) throws SQLException {
        List<String> names = List.copyOf(change.fields().keySet());
        String where = " WHERE " + equalities(change, key, " AND ");
        String assignments = equalities(
                change, names.stream().filter(name -> !key.contains(name)).toList(), ", ");
        String update = "UPDATE " + table + " SET " + assignments + where;
        String insert = "INSERT INTO " + table + " (" + String.join(", ", names) + ") VALUES ("
                + names.stream().map(name -> literal(change, name)).collect(Collectors.joining(", ")) + ")";
        boolean matched = switch (change.operation()) {
            case INSERT -> statement.executeUpdate(insert) > 0;
            case DELETE -> statement.executeUpdate("DELETE FROM " + table + where) > 0;
            case UPDATE -> statement.executeUpdate(update) > 0;
            case UPSERT -> statement.executeUpdate(update) > 0 || statement.executeUpdate(insert) > 0;
        };
        if (!matched) {
            unmatched.merge("unmatched " + change.operation().name().toLowerCase(Locale.ROOT) + "s", 1L, Long::sum);
        }
    }

    private static String equalities(Change change, List<String> names, String between) {
        return names.stream().map(name -> name + " = " + literal(change, name)).collect(Collectors.joining(between));
    }

    private static String literal(Change change, String name) {
        Object value = change.fields().get(name);
        return value instanceof String text ? "'" + text + "'" : String.valueOf(value);
    }
}
