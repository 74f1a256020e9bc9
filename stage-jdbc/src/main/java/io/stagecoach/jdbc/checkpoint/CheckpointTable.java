package io.stagecoach.jdbc.checkpoint;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The insert-only table of checkpoints, beside the table that is loaded.
 *
 * <p>A writer's checkpoints are numbered in steps without gaps, and the primary key is the lock: a commit that is under
 * way holds the next step, so whoever inserts that step too waits for its outcome, and is refused if it landed.
 */
final class CheckpointTable {
    /** The name holds the version of the table's format. */
    static final String NAME = "stagecoach_checkpoints_v1";

    private static final int STEPS_BETWEEN_TIDYING = 100;
    private static final Duration RECOVERY_WAIT = Duration.ofSeconds(30);
    private static final String DUPLICATE = "23505";
    private static final int MOST_LOOKS = 250;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);
    private static final Duration TIDYING_WAIT = Duration.ofSeconds(1);

    private final Session session;
    private final TableName name;

    /** A writer's latest checkpoint; step 0 if it has none. */
    record Latest(long step, Optional<Checkpoint> checkpoint) {}

    CheckpointTable(Session session, TableName loaded) {
        this.session = session;
        this.name = new TableName(loaded.schema(), NAME);
    }

    /** Whether the table is there or can be made, as far as can be told without writing. */
    boolean canBeHad() throws SQLException {
        Optional<Table> table = session.catalog().find(name);
        return table.isPresent()
                ? !table.get().has(Table.Trait.NON_TRANSACTIONAL)
                : session.catalog().mayCreate(name);
    }

    /** Makes the table if need be, waits out a commit that is under way, and reads. */
    Latest recover(String key) throws SQLException {
        createIfMissing();
        long refused = -1;
        for (int looks = 0; ; ) {
            session.dialect().limitLockWait(session, RECOVERY_WAIT);
            long step = lastStep(key);
            try {
                insert(key, step + 1, new Checkpoint(0, false, new byte[1]));
                if (lastStep(key) == step + 1) {
                    Latest latest = new Latest(step, read(key, step));
                    session.rollback();
                    return latest;
                }
            } catch (SQLException e) {
                if (session.dialect().refusal(e).isEmpty()) {
                    throw e;
                }
                if (step == refused) {
                    awaitVisible(e, ++looks);
                }
                refused = step;
            }
            session.rollback();
        }
    }

    /** A segment of Greenplum refuses a duplicate of a committed row a moment before the coordinator lets it be seen. */
    private static void awaitVisible(SQLException refusal, int looks) throws SQLException {
        if (!SqlStates.isIn(refusal, DUPLICATE)) {
            throw refusal;
        }
        if (looks > MOST_LOOKS) {
            throw new SQLTransientException("a checkpoint was committed, and can't be seen yet", refusal);
        }
        LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }

    /** Reads the latest checkpoint that has been committed, and writes and waits for nothing. */
    Optional<Checkpoint> peek(String key) throws SQLException {
        return session.catalog().find(name).isEmpty() ? Optional.empty() : read(key, lastStep(key));
    }

    /** Adds a checkpoint to the current transaction, unless another process has got there first. */
    void append(String key, long step, Checkpoint checkpoint) throws SQLException {
        try {
            insert(key, step, checkpoint);
            // A step that was tidied away no longer refuses a second writer.
            if (lastStep(key) == step) {
                return;
            }
        } catch (SQLException e) {
            if (session.dialect().refusal(e).isEmpty()) {
                throw e;
            }
        }
        throw new StageException(
                "second-writer", "another process is running this pipeline into the same table, and committed first");
    }

    /** Now and then deletes the checkpoints before the given step, in a transaction of its own. */
    void tidy(String key, long step, boolean last) throws SQLException {
        if (step == 1 || (!last && step % STEPS_BETWEEN_TIDYING != 0)) {
            return;
        }
        try {
            session.dialect().limitLockWait(session, TIDYING_WAIT);
            session.execute(Sql.of("DELETE FROM " + table() + " WHERE checkpoint_key = ? AND step < ?", key, step));
            session.commit();
        } catch (SQLException e) {
            // The role need not be allowed to delete, and old checkpoints only take room.
            if (!session.isCancelled() && !session.connection().isClosed()) {
                session.rollback();
            }
        }
    }

    private void createIfMissing() throws SQLException {
        session.rollback();
        Catalog catalog = session.catalog();
        if (catalog.find(name).isPresent()) {
            return;
        }
        try {
            session.execute("CREATE TABLE " + table() + " (checkpoint_key VARCHAR(64) NOT NULL,"
                    + " step NUMERIC(19) NOT NULL, run_sequence NUMERIC(19) NOT NULL, ends_run SMALLINT NOT NULL,"
                    + " run_state " + catalog.bytesType() + " NOT NULL, PRIMARY KEY (checkpoint_key, step)) "
                    + catalog.smallTableOptions("checkpoint_key"));
            session.commit();
        } catch (SQLException e) {
            // Another run may have made it just now.
            session.rollback();
            if (catalog.find(name).isEmpty()) {
                throw e;
            }
        }
    }

    private void insert(String key, long step, Checkpoint checkpoint) throws SQLException {
        session.execute(Sql.of(
                "INSERT INTO " + table()
                        + " (checkpoint_key, step, run_sequence, ends_run, run_state) VALUES (?, ?, ?, ?, ?)",
                key,
                step,
                checkpoint.sequence(),
                checkpoint.last() ? 1 : 0,
                checkpoint.bytes()));
    }

    private long lastStep(String key) throws SQLException {
        Sql query = Sql.of("SELECT MAX(step) FROM " + table() + " WHERE checkpoint_key = ?", key);
        return session.query(query, row -> row.getLong(1)).get(0);
    }

    private Optional<Checkpoint> read(String key, long step) throws SQLException {
        Sql query = Sql.of(
                "SELECT run_sequence, ends_run, run_state FROM " + table() + " WHERE checkpoint_key = ? AND step = ?",
                key,
                step);
        return session.query(query, row -> new Checkpoint(row.getLong(1), row.getInt(2) == 1, row.getBytes(3))).stream()
                .findFirst();
    }

    private String table() throws SQLException {
        return session.syntax().quote(name);
    }
}
