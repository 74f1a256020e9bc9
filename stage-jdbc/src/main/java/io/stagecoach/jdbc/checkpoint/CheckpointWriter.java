package io.stagecoach.jdbc.checkpoint;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Load;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.util.Optional;

/** Adds a writer's checkpoints to its transactions, unless the runtime keeps them. */
public final class CheckpointWriter {
    private static final int PING_SECONDS = 60;

    private final Session session;
    private final TableName loaded;
    private final String key;
    private final CheckpointTable table;

    /** The step of the latest checkpoint; nothing if the runtime keeps them. */
    private Optional<Long> step;

    public CheckpointWriter(Session session, TableName loaded, Load load, Context context) {
        this.session = session;
        this.loaded = loaded;
        this.key = load.checkpointKey();
        this.table = new CheckpointTable(session, loaded);
        this.step = context.shared(CheckpointKeeper.stepName(load)).map(Long::valueOf);
    }

    /**
     * A connection that was lost while it stood idle is an outage if that shows now. If it showed only at a commit that
     * no checkpoint precedes, the run would have to stop and ask. The session must be free.
     */
    public void requireConnection() {
        try {
            if (step.isEmpty() && !session.connection().isValid(PING_SECONDS)) {
                throw new SQLRecoverableException("the connection was lost", SqlStates.CONNECTION + "006");
            }
        } catch (SQLException e) {
            throw session.failure("can't write to " + loaded, null, e);
        }
    }

    public void append(Checkpoint checkpoint) {
        try {
            if (step.isPresent()) {
                step = Optional.of(step.get() + 1);
                table.append(key, step.get(), checkpoint);
            }
        } catch (SQLException e) {
            throw session.failure("can't store the checkpoint of " + loaded, null, e);
        }
    }

    /** Commits the transaction, and fails as a target's commit must. */
    public void commit() throws SQLException {
        try {
            session.commit();
        } catch (SQLException e) {
            // Only a refusal, as by a deferred constraint, proves that nothing was committed.
            if (session.dialect().isOutage(e) || session.dialect().refusal(e).isPresent()) {
                throw session.failure("can't commit to " + loaded, null, e);
            }
            throw e;
        }
    }

    public void committed(Checkpoint checkpoint) throws SQLException {
        if (step.isPresent()) {
            table.tidy(key, step.get(), checkpoint.last());
        }
    }
}
