package io.stagecoach.jdbc.mysql;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.StandardReading;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reading from MySQL and MariaDB. */
final class MySqlReading extends StandardReading {
    private static final int DEFINITION_CHANGED = 1412;

    MySqlReading(Session session) {
        super(session);
    }

    @Override
    public List<BaseTable> baseTables() throws SQLException {
        String current = session.connection().getCatalog();
        return session.query(
                Sql.of("SELECT table_schema, table_name FROM information_schema.tables"
                        + " WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND table_schema NOT IN"
                        + " ('mysql', 'sys', 'information_schema', 'performance_schema') ORDER BY 1, 2"),
                row -> new BaseTable(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getString(1).equals(current)));
    }

    @Override
    public List<Link> links(List<TableName> tables) throws SQLException {
        List<Link> links = new ArrayList<>();
        for (String schema : tables.stream().map(TableName::schema).distinct().toList()) {
            links.addAll(session.query(
                    Sql.of(
                            "SELECT table_schema, table_name, referenced_table_schema, referenced_table_name, FALSE"
                                    + " FROM information_schema.key_column_usage"
                                    + " WHERE table_schema = ? AND referenced_table_name IS NOT NULL ORDER BY 2, 3, 4",
                            schema),
                    Link::of));
        }
        return links;
    }

    @Override
    public List<List<String>> uniqueKeys(TableName table) throws SQLException {
        return uniqueKeys(table.schema(), table.schema(), table.name());
    }

    /** A number has to be bound as one, or it is compared as a double. */
    @Override
    public Sql value(Type type, String text, Conversion conversion) {
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, BYTES ->
                Sql.of("?", requireNonNull(conversion.convert(text, type)));
            case TEXT, UUID, JSON, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, DATABASE, LIST, ANY ->
                Sql.of("?", spell(type, text));
        };
    }

    @Override
    public String spell(Type type, String text) {
        return type.kind() == Type.Kind.TIMESTAMP_TZ ? text.replace('T', ' ').replace("Z", "") : text;
    }

    @Override
    public void begin() throws SQLException {
        session.rollback();
        session.execute("START TRANSACTION READ ONLY");
    }

    private void begin(String isolation, String start) throws SQLException {
        session.execute("ROLLBACK");
        session.execute("SET TRANSACTION ISOLATION LEVEL " + isolation);
        session.execute("START TRANSACTION " + start);
    }

    /** To start two sessions at the same moment takes a lock that stops every writer, and rights that readers lack. */
    @Override
    public Snapshots snapshots() {
        return Snapshots.PRIVATE;
    }

    @Override
    public String beginSnapshot(String shared) throws SQLException {
        begin("REPEATABLE READ", "WITH CONSISTENT SNAPSHOT, READ ONLY");
        session.execute(SAVEPOINT);
        return "";
    }

    @Override
    public void releaseLocks(@Nullable TableName only) throws SQLException {
        session.execute("ROLLBACK TO " + SAVEPOINT);
    }

    @Override
    public boolean outlivedSnapshot(SQLException failure) {
        return failure.getErrorCode() == DEFINITION_CHANGED;
    }

    @Override
    public boolean showsUncommitted() {
        return true;
    }

    @Override
    public long countUncommittedToo(Sql counting) throws SQLException {
        begin("READ UNCOMMITTED", "READ ONLY");
        long count = count(counting);
        begin();
        return count;
    }
}
