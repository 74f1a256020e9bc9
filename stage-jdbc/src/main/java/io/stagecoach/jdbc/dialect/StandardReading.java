package io.stagecoach.jdbc.dialect;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What reading has in common on most databases. */
public abstract class StandardReading implements Reading {
    protected static final String SAVEPOINT = "SAVEPOINT stagecoach_read";

    protected final Session session;

    protected StandardReading(Session session) {
        this.session = session;
    }

    @Override
    public List<List<String>> uniqueKeys(TableName table) throws SQLException {
        return uniqueKeys(
                session.connection().getCatalog(), table.schema().isEmpty() ? null : table.schema(), table.name());
    }

    protected final List<List<String>> uniqueKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        Map<String, List<String>> keys = new TreeMap<>();
        try (ResultSet rows = session.connection().getMetaData().getIndexInfo(catalog, schema, table, true, true)) {
            while (rows.next()) {
                String index = rows.getString("INDEX_NAME");
                if (index != null && !rows.getBoolean("NON_UNIQUE") && rows.getString("FILTER_CONDITION") == null) {
                    keys.computeIfAbsent(index, name -> new ArrayList<>())
                            .add(String.valueOf(rows.getString("COLUMN_NAME")));
                }
            }
        }
        return List.copyOf(keys.values());
    }

    @Override
    public Sql oneRow(Sql sorted, long skipped) throws SQLException {
        return sorted.then(Sql.of(" LIMIT 1 OFFSET " + skipped));
    }

    @Override
    public final long count(Sql counting) throws SQLException {
        if (!counting.values().isEmpty()) {
            return session.query(counting, row -> row.getLong(1)).get(0);
        }
        // A question mark in the user's SQL may be an operator.
        try (Statement statement = session.connection().createStatement()) {
            return Session.all(statement.executeQuery(counting.text()), row -> row.getLong(1))
                    .get(0);
        }
    }
}
