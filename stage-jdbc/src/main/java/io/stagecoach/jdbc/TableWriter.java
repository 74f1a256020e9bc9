package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The transactions that write one table: the user's statements, the rows and the checkpoints. */
final class TableWriter {
    private final Session session;
    private final JdbcTarget.Config config;
    private final Table table;
    private final String checkpointKey;
    private final Loader loader;
    private final CheckpointTable checkpoints;
    /** The step of the latest checkpoint; nothing if the runtime keeps them. */
    private Optional<Long> step;

    private TableWriter(Session session, JdbcTarget.Config config, Table table, Load load, Context context)
            throws SQLException {
        this.session = session;
        this.config = config;
        this.table = table;
        this.checkpointKey = CheckpointTable.keyOf(load, table.name());
        this.loader = new Loader(
                session,
                table,
                new Fitter(table, session.dialect(), config.newFields(), load.errorRows(), context),
                context);
        this.checkpoints = new CheckpointTable(session, table.name());
        this.step = context.shared(stepName(load)).map(Long::valueOf);
    }

    /** The name under which the run instance shares the step that it recovered. */
    static String stepName(Load load) {
        return "checkpoint " + load.checkpointKey();
    }

    static void checkStatements(Session session, JdbcTarget.Config config) throws SQLException {
        statements(session, config.before(), "before");
        statements(session, config.after(), "after");
    }

    static TableWriter open(Session session, JdbcTarget.Config config, Load load, Context context) {
        try {
            if (!load.resumed()) {
                run(session, config.before(), "before");
            }
        } catch (SQLException e) {
            throw session.failure("`before` failed", "before", e);
        }
        try {
            Table table =
                    TableFinder.find(session, config.table(), load.dataset().name());
            return new TableWriter(session, config, table, load, context);
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    void write(Batch batch) {
        if (!batch.onlyInserts()) {
            for (Row row : batch) {
                if (row.operation() != Operation.INSERT) {
                    throw new StageException(
                            "operation-unsupported",
                            "this stage only inserts, and " + (row.origin().isEmpty() ? "a row" : row.origin())
                                    + " has the operation "
                                    + row.operation().name().toLowerCase(Locale.ROOT));
                }
            }
        }
        try {
            loader.write(batch);
        } catch (SQLException e) {
            throw cannotWrite(e);
        }
    }

    void flush() {
        try {
            loader.flush();
        } catch (SQLException e) {
            throw cannotWrite(e);
        }
    }

    private RuntimeException cannotWrite(SQLException cause) {
        return session.failure("can't write to " + table.name(), null, cause);
    }

    void commit(Checkpoint checkpoint) throws SQLException {
        // The checkpoint goes in first: on some databases a statement of `after` commits by itself.
        try {
            if (step.isPresent()) {
                step = Optional.of(step.get() + 1);
                checkpoints.append(checkpointKey, step.get(), checkpoint);
            }
        } catch (SQLException e) {
            throw session.failure("can't store the checkpoint of " + table.name(), null, e);
        }
        if (checkpoint.last() && config.after().isPresent()) {
            runAfter();
        }
        try {
            session.commit();
        } catch (SQLException e) {
            // Only a refusal, as by a deferred constraint, proves that nothing was committed.
            if (session.dialect().isOutage(e) || session.dialect().refusal(e).isPresent()) {
                throw session.failure("can't commit to " + table.name(), null, e);
            }
            throw e;
        }
        loader.committed();
        if (step.isPresent()) {
            checkpoints.tidy(checkpointKey, step.get(), checkpoint.last());
        }
    }

    private void runAfter() throws SQLException {
        Savepoint uncommitted = null;
        try {
            if (!table.has(Table.Trait.NON_TRANSACTIONAL)
                    && session.connection().getMetaData().supportsSavepoints()) {
                uncommitted = session.connection().setSavepoint();
            }
            run(session, config.after(), "after");
        } catch (SQLException e) {
            if (uncommitted != null && !session.dialect().isOutage(e) && !stillHolds(uncommitted)) {
                throw new SQLException(
                        "`after` failed when one of its statements had already committed the rows: "
                                + session.dialect().reason(e),
                        e);
            }
            throw session.failure("`after` failed", "after", e);
        }
    }

    private boolean stillHolds(Savepoint savepoint) throws SQLException {
        try {
            session.connection().rollback(savepoint);
            return true;
        } catch (SQLException e) {
            // A connection that was cancelled or lost has rolled back.
            return session.connection().isClosed();
        }
    }

    private static void run(Session session, Optional<Template> sql, String option) throws SQLException {
        for (Sql statement : statements(session, sql, option)) {
            session.execute(statement);
        }
    }

    private static List<Sql> statements(Session session, Optional<Template> sql, String option) throws SQLException {
        return sql.isEmpty() ? List.of() : SqlTemplate.statements(sql.get(), session.syntax(), option);
    }
}
