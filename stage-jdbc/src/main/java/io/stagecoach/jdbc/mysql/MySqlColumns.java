package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads tables' columns from {@code information_schema}. */
final class MySqlColumns {
    /** The comment that marks a DATETIME column as one of instants. TIMESTAMP only reaches from 1970 to 2038. */
    static final String INSTANT = "instant in UTC";

    static final String CHARACTER_SET = "characterSet";

    /** The most bytes that a string takes. */
    static final String BYTES = "bytes";

    private final Session session;
    private final MySqlTables tables;
    private final boolean mariaDb;

    MySqlColumns(Session session, MySqlTables tables) throws SQLException {
        this.session = session;
        this.tables = tables;
        this.mariaDb = isMariaDb(session);
    }

    static boolean isMariaDb(Session session) throws SQLException {
        return session.connection().getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }

    /** By the names of their tables. */
    Map<String, List<TableColumn>> read() throws SQLException {
        Map<String, List<TableColumn>> columns = MySqlTables.byTable(
                session,
                Sql.of("SELECT column_name, column_type, is_nullable = 'YES', extra, numeric_scale,"
                                + " COALESCE(numeric_precision, LEAST(character_maximum_length, 65535)),"
                                + " column_default, column_comment, character_set_name, collation_name,"
                                + " character_octet_length, " + MySqlTypes.showsUtc(session)
                                + ", table_name FROM information_schema.columns")
                        .then(tables.where("table_schema", "table_name"))
                        .then(Sql.of(" ORDER BY ordinal_position")),
                this::column);
        if (mariaDb
                && columns.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(column -> column.declared().equals("longtext"))) {
            Map<String, List<String>> checks = MySqlTables.byTable(
                    session,
                    Sql.of("SELECT check_clause, table_name FROM information_schema.check_constraints")
                            .then(tables.where("constraint_schema", "table_name")),
                    row -> row.getString(1));
            for (Map.Entry<String, List<TableColumn>> table : columns.entrySet()) {
                table.setValue(withJsonMarked(table.getValue(), checks.getOrDefault(table.getKey(), List.of())));
            }
        }
        return columns;
    }

    private TableColumn column(ResultSet row) throws SQLException {
        String declared = row.getString(2);
        String extra = row.getString(4);
        Type type = MySqlTypes.of(declared, row.getInt(6), row.getInt(5));
        if (type.equals(Type.TIMESTAMP_TZ) && !row.getBoolean(12)) {
            type = Type.TIMESTAMP;
        }
        Map<String, Object> declaration = new HashMap<>(MySqlTypes.declaration(declared));
        List<String> details = List.of(CHARACTER_SET, Declaration.COLLATION, BYTES);
        for (int index = 0; index < details.size(); index++) {
            String detail = row.getString(9 + index);
            if (detail != null) {
                declaration.put(details.get(index), detail);
            }
        }
        // MariaDB gives a default as SQL, and MySQL as a value.
        String fallback = row.getString(7);
        boolean hasDefault = fallback != null && !(mariaDb && fallback.equals("NULL"));
        return new TableColumn(
                row.getString(1),
                declared,
                type.equals(Type.TIMESTAMP) && INSTANT.equals(row.getString(8)) ? Type.TIMESTAMP_TZ : type,
                row.getBoolean(3),
                TableColumn.Filling.of(extra.contains(" GENERATED"), extra.contains("auto_increment"), hasDefault),
                declaration);
    }

    /** MariaDB's JSON is LONGTEXT with a check. */
    private List<TableColumn> withJsonMarked(List<TableColumn> columns, List<String> checks) throws SQLException {
        List<TableColumn> marked = new ArrayList<>();
        for (TableColumn column : columns) {
            Map<String, Object> declaration = new HashMap<>(column.declaration());
            if (column.declared().equals("longtext")
                    && checks.contains("json_valid(" + session.syntax().quote(column.name()) + ")")) {
                declaration.put(Declaration.JSON, "");
            }
            marked.add(new TableColumn(
                    column.name(), column.declared(), column.type(), column.nullable(), column.filling(), declaration));
        }
        return marked;
    }
}
