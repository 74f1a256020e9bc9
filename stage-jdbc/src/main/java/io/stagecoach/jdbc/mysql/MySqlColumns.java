package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a table's columns from {@code information_schema}. */
final class MySqlColumns {
    /** The comment that marks a DATETIME column as one of instants. TIMESTAMP only reaches from 1970 to 2038. */
    static final String INSTANT = "instant in UTC";

    static final String CHARACTER_SET = "characterSet";

    /** The most bytes that a string takes. */
    static final String BYTES = "bytes";

    private final Session session;
    private final TableName table;
    private final boolean mariaDb;

    MySqlColumns(Session session, TableName table) throws SQLException {
        this.session = session;
        this.table = table;
        this.mariaDb = isMariaDb(session);
    }

    static boolean isMariaDb(Session session) throws SQLException {
        return session.connection().getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }

    List<TableColumn> read() throws SQLException {
        List<TableColumn> columns = session.query(
                Sql.of(
                        "SELECT column_name, column_type, is_nullable = 'YES', extra, numeric_scale,"
                                + " COALESCE(numeric_precision, LEAST(character_maximum_length, 65535)),"
                                + " column_default, column_comment, character_set_name, collation_name,"
                                + " character_octet_length FROM information_schema.columns"
                                + " WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position",
                        table.schema(),
                        table.name()),
                this::column);
        return mariaDb && columns.stream().anyMatch(column -> column.declared().equals("longtext"))
                ? withJsonMarked(columns)
                : columns;
    }

    private TableColumn column(ResultSet row) throws SQLException {
        String declared = row.getString(2);
        String extra = row.getString(4);
        Type type = MySqlTypes.of(declared, row.getInt(6), row.getInt(5));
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
    private List<TableColumn> withJsonMarked(List<TableColumn> columns) throws SQLException {
        List<String> checks = session.query(
                Sql.of(
                        "SELECT check_clause FROM information_schema.check_constraints"
                                + " WHERE constraint_schema = ? AND table_name = ?",
                        table.schema(),
                        table.name()),
                row -> row.getString(1));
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
