package io.stagecoach.jdbc.checkpoint;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A target's run instance's dealings with the tables of checkpoints. Each lies in the schema of what is loaded. */
public final class CheckpointKeeper {
    private final Connector connector;
    private final Context context;

    /** For each schema, whether checkpoints can be kept in it. */
    private final Map<String, Boolean> keepsCheckpoints = new HashMap<>();

    public CheckpointKeeper(Connector connector, Context context) {
        this.connector = connector;
        this.context = context;
    }

    /** The name under which the run instance shares the step that it recovered. */
    static String stepName(Load load) {
        return "checkpoint " + load.checkpointKey();
    }

    /** Finds out, without writing, whether the load's checkpoints can be kept. */
    public void check(Session session, Load load, TableName table) throws SQLException {
        if (!keepsCheckpoints.containsKey(table.schema())) {
            keepsCheckpoints.put(
                    table.schema(), load.mode() != Load.Mode.ONCE && new CheckpointTable(session, table).canBeHad());
        }
    }

    /** What a load promises whose writes can all be rolled back. */
    public Guarantee guarantee(TableName table) {
        return keepsCheckpoints.getOrDefault(table.schema(), false) ? Guarantee.EXACTLY_ONCE : Guarantee.ATOMIC;
    }

    public Optional<Checkpoint> peek(Session session, Load load, TableName table) throws SQLException {
        return new CheckpointTable(session, table).peek(load.checkpointKey());
    }

    public Optional<Checkpoint> recover(Load load, TableName table) throws SQLException {
        Session session = connector.session();
        try {
            CheckpointTable.Latest latest = new CheckpointTable(session, table).recover(load.checkpointKey());
            context.share(stepName(load), Long.toString(latest.step()));
            return latest.checkpoint();
        } catch (SQLException e) {
            connector.disconnect();
            // Once this run relies on the table, doing without it could repeat rows.
            if (session.dialect().isOutage(e) || context.shared(stepName(load)).isPresent()) {
                throw session.failure("can't read the checkpoint of " + table, null, e);
            }
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "checkpoints go to the state folder, since the table " + CheckpointTable.NAME
                                    + " can't be used: " + session.dialect().reason(e));
            keepsCheckpoints.put(table.schema(), false);
            return Optional.empty();
        }
    }

    public void store(Load load, TableName table, Checkpoint checkpoint) {
        Session session = connector.session();
        new CheckpointWriter(session, table, load, context).append(checkpoint);
        try {
            session.commit();
        } catch (SQLException e) {
            throw session.failure("can't store the checkpoint of " + table, null, e);
        }
    }
}
