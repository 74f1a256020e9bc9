package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** InnoDB's locks, which cover the gaps between rows as well. */
record MySqlLocks(Session session) implements Locks {
    private static final int LOCK_TIMEOUT = 1205;

    @Override
    public void limitWaits(Duration limit) throws SQLException {
        long seconds = Math.max(1, limit.toSeconds());
        session.execute("SET innodb_lock_wait_timeout = " + seconds + ", lock_wait_timeout = " + seconds);
    }

    @Override
    public Optional<String> obstacleToSeveralWriters(Table table, boolean changes) throws SQLException {
        Sql unique = Sql.of(
                "SELECT 1 FROM information_schema.statistics WHERE table_schema = ? AND table_name = ? AND non_unique = 0",
                table.name().schema(),
                table.name().name());
        return session.query(unique, row -> true).isEmpty()
                ? Optional.empty()
                : Optional.of("the server locks the gaps between the keys of " + table.name());
    }

    /** Only a role with the PROCESS privilege can see them. */
    @Override
    public List<String> blockers(TableName table, SQLException failure) throws SQLException {
        if (failure.getErrorCode() != LOCK_TIMEOUT) {
            return List.of();
        }
        return session.query(
                Sql.of("SELECT CONCAT('connection ', t.trx_mysql_thread_id, ' of ', p.user)"
                        + " FROM information_schema.innodb_trx t"
                        + " JOIN information_schema.processlist p ON p.id = t.trx_mysql_thread_id"
                        + " WHERE t.trx_rows_locked > 0 AND p.id <> CONNECTION_ID() ORDER BY t.trx_started LIMIT 3"),
                row -> row.getString(1));
    }
}
