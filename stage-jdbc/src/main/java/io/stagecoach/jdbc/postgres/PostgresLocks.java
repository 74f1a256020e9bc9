package io.stagecoach.jdbc.postgres;

import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Table locks, and what {@code pg_locks} shows of them to any role. */
public class PostgresLocks implements Locks {
    static final String TIMEOUT = "55P03";

    private final Session session;

    public PostgresLocks(Session session) {
        this.session = session;
    }

    @Override
    public final void limitWaits(Duration limit) throws SQLException {
        session.execute("SET lock_timeout = " + Math.min(Math.max(1, limit.toMillis()), Integer.MAX_VALUE));
    }

    @Override
    public final void exclude(TableName table) throws SQLException {
        session.execute("LOCK TABLE " + session.syntax().quote(table) + " IN EXCLUSIVE MODE");
    }

    /** A partition may have keys that its table lacks. */
    @Override
    public Optional<String> obstacleToSeveralWriters(Table table, boolean changes) throws SQLException {
        Sql query = Sql.of(
                "WITH RECURSIVE family(id) AS (SELECT ?::regclass::oid UNION ALL"
                        + " SELECT inhrelid FROM pg_catalog.pg_inherits JOIN family ON inhparent = id)"
                        + " SELECT indexrelid::regclass::text FROM pg_catalog.pg_index JOIN family ON indrelid = id"
                        + " WHERE (indisunique OR indisexclusion) AND NOT (indisprimary AND ?) LIMIT 1",
                session.syntax().quote(table.name()),
                !table.key().isEmpty());
        return session
                .query(query, row -> "rows of two writers could meet in the unique key " + row.getString(1))
                .stream()
                .findFirst();
    }

    @Override
    public final List<String> blockers(TableName table, SQLException failure) throws SQLException {
        if (!SqlStates.isIn(failure, TIMEOUT)) {
            return List.of();
        }
        session.rollback();
        // Their statements are left out, since those may hold other people's data.
        return session.query(
                Sql.of(
                        "SELECT DISTINCT 'process ' || a.pid || ' of ' || a.usename"
                                + " || COALESCE(' (' || NULLIF(a.application_name, '') || ')', '')"
                                + " FROM pg_catalog.pg_locks l JOIN pg_catalog.pg_stat_activity a ON a.pid = l.pid"
                                + " WHERE l.granted AND l.mode <> 'AccessShareLock' AND l.relation = ?::regclass"
                                + " AND a.datname = pg_catalog.current_database() LIMIT 3",
                        session.syntax().quote(table)),
                row -> row.getString(1));
    }
}
