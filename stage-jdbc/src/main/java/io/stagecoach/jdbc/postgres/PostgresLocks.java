package io.stagecoach.jdbc.postgres;

import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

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
