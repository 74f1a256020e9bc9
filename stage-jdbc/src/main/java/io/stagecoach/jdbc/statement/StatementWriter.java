package io.stagecoach.jdbc.statement;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.checkpoint.CheckpointWriter;
import io.stagecoach.jdbc.dialect.Parameters;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.naming.Names;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs a stage's statements in the transactions of one session. Within an attempt, none runs twice for a row. */
final class StatementWriter {
    private final Session session;
    private final SqlStage.Config config;
    private final CheckpointWriter checkpoints;
    private final Context context;
    private final Script script;
    private final Parameters parameters;

    StatementWriter(Session session, SqlStage.Config config, CheckpointWriter checkpoints, Context context)
            throws SQLException {
        this.session = session;
        this.config = config;
        this.checkpoints = checkpoints;
        this.context = context;
        this.script = Script.of(session, config);
        this.parameters = new Parameters(session, context.conversion());
    }

    static Schema output(Schema input, SqlStage.Config config) {
        return Names.extend(
                input,
                config.countField().map(name -> new Field(name, Type.BIGINT, false)).stream()
                        .toList(),
                "countField");
    }

    void runOnce() {
        try {
            context.count("rows affected", run(parameters.of(List.of(), 1), 0));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns the rows that were not rejected, with their counts. */
    Batch write(Batch batch) {
        if (config.moment() != SqlStage.When.EACH_ROW) {
            return batch;
        }
        Schema schema = output(batch.schema(), config);
        Rows values = parameters.of(
                config.parameters().stream()
                        .map(name -> Names.column(batch, name))
                        .toList(),
                batch.size());
        IntStream.Builder taken = IntStream.builder();
        ColumnBuilder counts = new ColumnBuilder(Type.BIGINT, batch.size());
        for (Row row : batch) {
            try {
                attempt(row, values).ifPresent(count -> {
                    taken.add(row.index());
                    counts.addLong(count);
                    context.count("rows affected", count);
                });
            } catch (SQLException e) {
                throw failure(e);
            }
        }
        Batch passed = batch.select(taken.build().toArray());
        List<Column> columns = new ArrayList<>(passed.columns());
        config.countField().ifPresent(name -> columns.add(counts.build()));
        return passed.withColumns(schema, columns);
    }

    /** How many rows were changed; nothing if the row was rejected, in which case none of its statements counts. */
    private Optional<Long> attempt(Row row, Rows values) throws SQLException {
        for (String field : config.parameters()) {
            if (!row.has(field)) {
                context.reject(row, "field-missing", field, "the row has no field \"" + field + "\" to bind");
                return Optional.empty();
            }
        }
        // Where nothing reads the errors, the first one rolls the whole transaction back.
        Savepoint before = context.errorsAreRead() ? session.connection().setSavepoint() : null;
        Optional<Long> count = Optional.empty();
        try {
            count = Optional.of(run(values, row.index()));
        } catch (SQLException e) {
            Refusal refusal = session.refusal(e);
            if (before != null) {
                session.connection().rollback(before);
            }
            context.reject(row, "refused", null, "the database refused the statement: " + refusal.reason());
        }
        if (before != null) {
            session.dialect().release(session.connection(), before);
        }
        return count;
    }

    private long run(Rows values, int row) throws SQLException {
        long changed = 0;
        int next = 0;
        for (Sql sql : script.statements()) {
            try (PreparedStatement statement = session.prepare(Sql.of(sql.text()))) {
                int place = 0;
                for (Object value : sql.values()) {
                    if (value instanceof SqlTemplate.Blank) {
                        parameters.bind(statement, ++place, values, next++, row);
                    } else {
                        statement.setObject(++place, value);
                    }
                }
                changed += statement.execute() ? 0 : Math.max(0, statement.getUpdateCount());
            }
        }
        return changed;
    }

    void flush() {
        checkpoints.requireConnection();
    }

    void commit(Checkpoint checkpoint) throws SQLException {
        if (checkpoint.last() && config.moment() == SqlStage.When.END) {
            runOnce();
        }
        checkpoints.append(checkpoint);
        checkpoints.commit();
        checkpoints.committed(checkpoint);
    }

    private RuntimeException failure(SQLException cause) {
        return session.failure("the statement failed", "statement", cause);
    }
}
