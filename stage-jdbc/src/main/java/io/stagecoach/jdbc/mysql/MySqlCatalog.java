package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads {@code information_schema}, in ways that open only the tables that are asked for. */
final class MySqlCatalog implements Catalog {
    private final Session session;

    MySqlCatalog(Session session) {
        this.session = session;
    }

    private record Facts(TableName name, long rows, Set<Table.Trait> traits) {}

    @Override
    public Optional<Table> find(TableName wanted) throws SQLException {
        String schema = wanted.schema().isEmpty() ? session.connection().getCatalog() : wanted.schema();
        if (schema == null) {
            return Optional.empty();
        }
        return find(new MySqlTables(schema, List.of(wanted.name()))).stream().findFirst();
    }

    @Override
    public Map<TableName, Table> findAll(List<TableName> names) throws SQLException {
        Map<TableName, Table> found = new HashMap<>();
        for (MySqlTables some : MySqlTables.grouping(names)) {
            find(some).forEach(table -> found.put(table.name(), table));
        }
        return found;
    }

    private List<Table> find(MySqlTables wanted) throws SQLException {
        List<Facts> found = session.query(
                Sql.of("SELECT t.table_schema, t.table_name, t.table_rows, e.transactions = 'NO', t.table_name IN"
                                + " (SELECT event_object_table FROM information_schema.triggers")
                        .then(wanted.where("event_object_schema", "event_object_table"))
                        .then(Sql.of(") FROM information_schema.tables t"
                                + " LEFT JOIN information_schema.engines e ON e.engine = t.engine"))
                        .then(wanted.where("t.table_schema", "t.table_name")),
                MySqlCatalog::facts);
        if (found.isEmpty()) {
            return List.of();
        }
        Map<String, List<TableColumn>> columns = new MySqlColumns(session, wanted).read();
        Map<String, List<String>> keys = MySqlTables.byTable(
                session,
                Sql.of("SELECT column_name, table_name FROM information_schema.statistics")
                        .then(wanted.where("table_schema", "table_name"))
                        .then(Sql.of(" AND index_name = 'PRIMARY' ORDER BY seq_in_index")),
                row -> row.getString(1));
        List<Table> tables = new ArrayList<>();
        for (Facts facts : found) {
            List<TableColumn> own = columns.getOrDefault(facts.name().name(), List.of());
            List<String> key = keys.getOrDefault(facts.name().name(), List.of());
            boolean keyVisible = own.stream().map(TableColumn::name).toList().containsAll(key);
            tables.add(new Table(facts.name(), own, keyVisible ? key : List.of(), facts.rows(), facts.traits()));
        }
        return tables;
    }

    private static Facts facts(ResultSet row) throws SQLException {
        Set<Table.Trait> traits = new HashSet<>();
        if (row.getBoolean(4)) {
            traits.add(Table.Trait.NON_TRANSACTIONAL);
        }
        if (row.getBoolean(5)) {
            traits.add(Table.Trait.TRIGGERS);
        }
        return new Facts(new TableName(row.getString(1), row.getString(2)), row.getLong(3), traits);
    }

    @Override
    public List<TableName> tables() throws SQLException {
        return session.query(
                Sql.of("SELECT table_schema, table_name FROM information_schema.tables WHERE table_schema NOT IN"
                        + " ('mysql', 'sys', 'information_schema', 'performance_schema')"
                        + " ORDER BY table_schema <> DATABASE(), 1, 2"),
                row -> new TableName(row.getString(1), row.getString(2)));
    }

    /** InnoDB's count is an estimate, which is sure only for a table that this server process made and never changed. */
    @Override
    public boolean isSurelyEmpty(TableName name) throws SQLException {
        // MySQL 8 would answer with figures up to a day old. Other servers skip the comment.
        session.execute("SET @stagecoach = NULL /*!80003 , SESSION information_schema_stats_expiry = 0 */");
        long uptime = session.query("SHOW GLOBAL STATUS LIKE 'Uptime'", row -> row.getLong(2))
                .get(0);
        Sql query = Sql.of("SELECT 1 FROM information_schema.tables")
                .then(new MySqlTables(name.schema(), List.of(name.name())).where("table_schema", "table_name"))
                .then(Sql.of(
                        " AND table_rows = 0 AND (engine IN ('MyISAM', 'Aria', 'MEMORY') OR (engine = 'InnoDB'"
                                + " AND update_time IS NULL AND create_time >= NOW() - INTERVAL ? SECOND))",
                        uptime));
        return !session.query(query, row -> true).isEmpty();
    }

    @Override
    public Schema describe(Sql query) throws SQLException {
        try (PreparedStatement statement = session.prepare(query)) {
            Schema schema = schema(statement.getMetaData());
            List<Field> instants = schema.fields().stream()
                    .filter(field -> field.type().equals(Type.TIMESTAMP_TZ))
                    .toList();
            return instants.isEmpty()
                            || session.query("SELECT " + MySqlTypes.showsUtc(session), row -> row.getBoolean(1))
                                    .get(0)
                    ? schema
                    : schema.with(instants.stream()
                            .map(field -> new Field(field.name(), Type.TIMESTAMP, field.nullable()))
                            .toList());
        }
    }

    /** The sizes that the server gives for an expression are guesses, so only a bit field's is kept. */
    static Schema schema(ResultSetMetaData result) throws SQLException {
        List<Field> fields = new ArrayList<>();
        for (int place = 1; place <= result.getColumnCount(); place++) {
            String declared = result.getColumnTypeName(place);
            fields.add(new Field(
                    result.getColumnLabel(place),
                    MySqlTypes.of(declared, declared.equals("BIT") ? result.getPrecision(place) : 0, 0),
                    result.isNullable(place) != ResultSetMetaData.columnNoNulls,
                    declared.equals("TIME") ? MySqlTypes.declaration("time(6)") : Map.of()));
        }
        return Catalog.ofResult(fields);
    }

    @Override
    public String smallTableOptions(String lookupColumn) {
        return "ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin";
    }

    @Override
    public String bytesType() {
        return "LONGBLOB";
    }

    /** The server checks a statement's privileges when it is prepared. */
    @Override
    public boolean mayCreate(TableName name) throws SQLException {
        try {
            describe(Sql.of("CREATE TABLE " + session.syntax().quote(name) + " (probe INT)"));
            return true;
        } catch (SQLException e) {
            if (session.dialect().isOutage(e)) {
                throw e;
            }
            return false;
        }
    }
}
