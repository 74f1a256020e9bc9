package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.StandardReading;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** Reading from PostgreSQL. */
public class PostgresReading extends StandardReading {

    private static final int TID_RANGE_VERSION = 14;
    private static final int FIRST_USER_OID = 16384;
    private static final String REBUILT = "72001";

    public PostgresReading(Session session) {
        super(session);
    }

    /** What the {@code pg_class} row {@code c} of a base table meets. */
    protected String isBaseTable() throws SQLException {
        return "c.relkind IN ('r', 'p')";
    }

    @Override
    public final List<BaseTable> baseTables() throws SQLException {
        return session.query(
                Sql.of("SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid) FROM pg_catalog.pg_class c"
                        + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE " + isBaseTable()
                        + " AND n.nspname !~ '^(pg_|information_schema$|gp_toolkit$)' ORDER BY 1, 2"),
                row -> new BaseTable(new TableName(row.getString(1), row.getString(2)), row.getBoolean(3)));
    }

    @Override
    public final List<Link> links(List<TableName> tables) throws SQLException {
        return session.query(
                Sql.of("SELECT cn.nspname, c.relname, pn.nspname, p.relname, l.inherits FROM"
                        + " (SELECT inhrelid, inhparent, true FROM pg_catalog.pg_inherits UNION ALL"
                        + " SELECT conrelid, confrelid, false FROM pg_catalog.pg_constraint WHERE contype = 'f')"
                        + " l (child, parent, inherits) JOIN pg_catalog.pg_class c ON c.oid = l.child"
                        + " JOIN pg_catalog.pg_namespace cn ON cn.oid = c.relnamespace"
                        + " JOIN pg_catalog.pg_class p ON p.oid = l.parent"
                        + " JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace ORDER BY 1, 2, 3, 4"),
                Link::of);
    }

    /** COPY binds nothing, so the value is escaped. The server gives it the type of what it is compared with. */
    @Override
    public final Sql value(Type type, String text, Conversion conversion) {
        return Sql.of(literal(text));
    }

    private static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    @Override
    public final void begin() throws SQLException {
        session.rollback();
        session.execute("SET TRANSACTION READ ONLY");
    }

    @Override
    public Snapshots snapshots() throws SQLException {
        // A standby can export a snapshot from version 10.
        return version() >= 10 || !holds("SELECT pg_catalog.pg_is_in_recovery()")
                ? Snapshots.SHARED
                : Snapshots.PRIVATE;
    }

    protected final int version() throws SQLException {
        return session.connection().getMetaData().getDatabaseMajorVersion();
    }

    private boolean hasRowSecurity() throws SQLException {
        return session.connection()
                .unwrap(BaseConnection.class)
                .haveMinimumServerVersion(PostgresCatalog.ROW_SECURITY_VERSION);
    }

    private boolean holds(String query) throws SQLException {
        return session.query(Sql.of(query), row -> row.getBoolean(1)).get(0);
    }

    @Override
    public final String beginSnapshot(String shared) throws SQLException {
        boolean exports = shared.isEmpty() && snapshots() == Snapshots.SHARED;
        session.rollback();
        return firstValue(Sql.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
                + (shared.isEmpty() ? "" : " SET TRANSACTION SNAPSHOT " + literal(shared) + ";")
                + " SELECT " + (exports ? "pg_catalog.pg_export_snapshot()" : literal(shared)) + "; " + SAVEPOINT));
    }

    /** Runs several statements in one round trip, and returns the value of the one query among them. */
    private String firstValue(Sql statements) throws SQLException {
        try (PreparedStatement statement = session.prepare(statements)) {
            boolean isQuery = statement.execute();
            while (!isQuery && statement.getUpdateCount() >= 0) {
                isQuery = statement.getMoreResults();
            }
            return Session.all(statement.getResultSet(), row -> row.getString(1))
                    .get(0);
        }
    }

    /**
     * TRUNCATE, VACUUM FULL and some ALTERs give a table a new file, in which an older snapshot finds no rows or finds
     * them in other places. The catalog's row, read in the snapshot, still names the old file. The locks
     * show which tables a query has read, but listing them takes longer with each that any session holds.
     */
    @Override
    public final void releaseLocks(@Nullable TableName only) throws SQLException {
        Sql plainAndIntact = only == null
                ? Sql.of("false")
                : Sql.of(
                        "(SELECT relkind = 'r' AND NOT relhassubclass"
                                + (hasRowSecurity() ? " AND NOT relrowsecurity" : "")
                                + " AND relfilenode = pg_catalog.pg_relation_filenode(oid)"
                                + " FROM pg_catalog.pg_class WHERE oid = ?::regclass)",
                        session.syntax().quote(only));
        String anyRebuilt =
                "EXISTS (SELECT 1 FROM pg_catalog.pg_locks l LEFT JOIN pg_catalog.pg_class c ON c.oid = l.relation"
                        + " WHERE l.pid = pg_catalog.pg_backend_pid() AND l.relation >= " + FIRST_USER_OID
                        + onCoordinator()
                        + " AND (c.relkind IN ('r', 'm') AND c.relfilenode <> pg_catalog.pg_relation_filenode(l.relation)"
                        + " OR c.oid IS NULL AND pg_catalog.pg_get_indexdef(l.relation) IS NULL))";
        Sql verdict = plainAndIntact.within(
                "SELECT CASE WHEN",
                "THEN '' WHEN " + anyRebuilt + " THEN 'rebuilt' ELSE '' END; ROLLBACK TO " + SAVEPOINT);
        if (!firstValue(verdict).isEmpty()) {
            throw new SQLException("a table was rebuilt", REBUILT);
        }
    }

    @Override
    public final boolean outlivedSnapshot(SQLException failure) {
        return SqlStates.isIn(failure, REBUILT);
    }

    /** What to add to a condition on the {@code pg_locks} row {@code l}, so that it sees only this server's locks. */
    protected String onCoordinator() {
        return "";
    }

    /** Ranges of pages. They apply to each partition of a partitioned table. */
    @Override
    public List<String> storageSplits(TableName table, int wanted) throws SQLException {
        if (version() < TID_RANGE_VERSION) {
            return List.of();
        }
        long pages = count(Sql.of(
                "WITH RECURSIVE tree (id) AS (SELECT ?::regclass::oid UNION"
                        + " SELECT inhrelid FROM pg_catalog.pg_inherits JOIN tree ON inhparent = id)"
                        + " SELECT CASE WHEN bool_and(relkind IN ('r', 'm', 'p'))"
                        + " AND pg_catalog.has_table_privilege(?, 'SELECT')"
                        + " THEN max(pg_catalog.pg_relation_size(oid)) / pg_catalog.current_setting('block_size')::int END"
                        + " FROM pg_catalog.pg_class JOIN tree ON oid = id",
                session.syntax().quote(table),
                session.syntax().quote(table)));
        long parts = Math.min(wanted, pages);
        List<String> conditions = new ArrayList<>();
        for (long part = 0; part < parts; part++) {
            conditions.add("ctid >= '(" + pages * part / parts + ",0)'"
                    + (part == parts - 1 ? "" : " AND ctid < '(" + pages * (part + 1) / parts + ",0)'"));
        }
        return conditions;
    }

    /**
     * Every role sees every transaction in {@code pg_locks}. A standby shows none of its primary's, and may be far
     * behind it, so there the time is that of the last commit that it has replayed.
     */
    @Override
    public final Activity activity() throws SQLException {
        Instant now = session.query(
                        Sql.of(
                                "SELECT COALESCE(CASE WHEN pg_catalog.pg_is_in_recovery()"
                                        + " THEN pg_catalog.pg_last_xact_replay_timestamp() END, pg_catalog.clock_timestamp())"),
                        row -> row.getObject(1, OffsetDateTime.class).toInstant())
                .get(0);
        List<Transaction> open = session.query(
                Sql.of("WITH l AS (SELECT * FROM pg_catalog.pg_locks l WHERE locktype IN ('virtualxid', 'relation')"
                        + onCoordinator() + ")"
                        + " SELECT l.virtualtransaction, l.pid, a.usename, a.application_name, a.xact_start,"
                        + " bool_or(l.mode NOT IN ('AccessShareLock', 'RowShareLock', 'ShareUpdateExclusiveLock')"
                        + " AND l.relation >= " + FIRST_USER_OID
                        + " AND l.relation IN (SELECT relation FROM l WHERE pid = pg_catalog.pg_backend_pid()))"
                        + " FROM l LEFT JOIN pg_catalog.pg_stat_activity a ON a.pid = l.pid"
                        + " WHERE NOT pg_catalog.pg_is_in_recovery() AND (l.pid IS NULL OR l.pid <> pg_catalog.pg_backend_pid()"
                        + " AND a.datname = pg_catalog.current_database() AND a.usename IS NOT NULL)"
                        + " GROUP BY 1, 2, 3, 4, 5"),
                PostgresReading::transaction);
        return new Activity(now, open);
    }

    private static Transaction transaction(ResultSet row) throws SQLException {
        OffsetDateTime started = row.getObject(5, OffsetDateTime.class);
        return new Transaction(
                row.getString(1),
                row.getString(2) == null
                        ? "a prepared transaction"
                        : "session " + row.getString(2) + " of " + row.getString(3),
                row.getBoolean(6),
                "stagecoach".equals(row.getString(4)),
                started == null ? Instant.MIN : started.toInstant());
    }
}
