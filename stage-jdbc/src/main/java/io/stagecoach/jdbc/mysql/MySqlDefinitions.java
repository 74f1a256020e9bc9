package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Field;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** New tables and columns in MySQL and MariaDB. */
final class MySqlDefinitions implements Definitions {
    private static final int NAME_CHARACTERS = 64;
    private static final Set<Integer> DENIED = Set.of(1044, 1142);

    private final Session session;
    private final Map<String, Boolean> understood = new HashMap<>();

    MySqlDefinitions(Session session) {
        this.session = session;
    }

    @Override
    public String defaultSchema() throws SQLException {
        return Objects.toString(session.connection().getCatalog(), "");
    }

    @Override
    public List<String> schemas() throws SQLException {
        return session.query(
                Sql.of("SELECT schema_name FROM information_schema.schemata ORDER BY 1"), row -> row.getString(1));
    }

    @Override
    public String cut(String name) {
        return name.length() <= NAME_CHARACTERS
                ? name
                : name.substring(0, NAME_CHARACTERS).stripTrailing();
    }

    @Override
    public boolean tellsCaseApart() {
        return false;
    }

    @Override
    public Plan plan(TableName table, List<Field> fields, List<String> key, boolean whole) throws SQLException {
        TypeChooser chooser = new TypeChooser(session, understood);
        List<ColumnType> types = new ArrayList<>();
        List<Integer> keyPlaces = new ArrayList<>();
        for (Field field : fields) {
            ColumnType type = chooser.choose(field);
            boolean inKey = key.contains(field.name());
            if (inKey) {
                keyPlaces.add(types.size());
            }
            // There is no telling how much of the row the other columns have left.
            types.add(!whole && !inKey && type.sort() == ColumnType.Sort.TEXT ? ColumnType.LONG_TEXT : type);
        }
        RowRoom.fitKey(types, keyPlaces, chooser.exactCollation());
        RowRoom.fitRow(types, keyPlaces);
        List<String> spelled = new ArrayList<>();
        for (int place = 0; place < types.size(); place++) {
            // Unless it is told, an older server makes a TIMESTAMP NOT NULL, and stores NULL as the present.
            String sql = types.get(place).sql();
            spelled.add(sql.startsWith("timestamp") && fields.get(place).nullable() ? sql + " NULL" : sql);
        }
        return new Plan(spelled, List.of(), chooser.warnings());
    }

    @Override
    public String tableOptions(List<String> key, List<String> distributedBy) {
        return "ENGINE = InnoDB ROW_FORMAT = DYNAMIC";
    }

    @Override
    public String widening(String column, String type) {
        return "MODIFY " + column + " " + type;
    }

    /** MySQL's catalog is part of a snapshot. A server that logs statements can't write without one. */
    @Override
    public void seeOthers() throws SQLException {
        Sql logsStatements = Sql.of("SELECT @@log_bin AND @@binlog_format = 'STATEMENT'");
        if (!session.query(logsStatements, row -> row.getBoolean(1)).get(0)) {
            session.rollback();
            session.connection().setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        }
    }

    @Override
    public void limitWait(Duration limit) throws SQLException {
        session.execute("SET lock_wait_timeout = " + limit.toSeconds());
    }

    @Override
    public boolean lock(TableName table) throws SQLException {
        try {
            session.execute("LOCK TABLES " + session.syntax().quote(table) + " WRITE");
            return true;
        } catch (SQLException e) {
            if (DENIED.contains(e.getErrorCode())) {
                return false;
            }
            throw e;
        }
    }
}
