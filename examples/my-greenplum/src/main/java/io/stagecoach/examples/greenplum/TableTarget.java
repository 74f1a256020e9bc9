package io.stagecoach.examples.greenplum;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Row;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Inserts, updates or deletes each row, as its operation says. Rows that fail go to the errors output. */
@Stage(name = "my-greenplum-target")
@SuppressWarnings("NullAway.Init")
public final class TableTarget implements Target {
    /** How many rows go to the server at a time. */
    public enum Mode {
        BATCH,
        RECORD
    }

    /**
     * @param url the database, as jdbc:postgresql://host:port/name
     * @param user the role to log in as
     * @param password the role's password
     * @param schema the table's schema
     * @param table the table to change
     * @param keys the columns by which an update or delete finds its row
     * @param mode whether rows are sent a batch or a record at a time
     */
    public record Config(
            String url,
            String user,
            Optional<Secret> password,
            @Default("public") String schema,
            String table,
            List<String> keys,
            @Default("batch") Mode mode) {}

    private final Config config;
    private final Context context;
    private Connection connection;

    public TableTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    @Override
    public Guarantee guarantee(Load load) {
        return Guarantee.ATOMIC;
    }

    @Override
    public void open(Load load) throws Exception {
        connection = Greenplum.connect(config.url(), config.user(), config.password());
    }

    /** Only neighbours with the same statement are sent together, which keeps the rows' order. */
    @Override
    public void write(Batch batch) throws SQLException {
        String table = Greenplum.quote(config.schema()) + "." + Greenplum.quote(config.table());
        List<Row> alike = new ArrayList<>();
        Change current = null;
        for (Row row : batch) {
            Change change = Change.of(row, table, config.keys());
            if (current != null && (config.mode() == Mode.RECORD || !change.equals(current))) {
                apply(current, alike);
                alike.clear();
            }
            current = change;
            alike.add(row);
        }
        if (current != null) {
            apply(current, alike);
        }
    }

    private void apply(Change change, List<Row> rows) throws SQLException {
        Savepoint before = connection.setSavepoint();
        try (PreparedStatement statement = connection.prepareStatement(change.sql())) {
            for (Row row : rows) {
                change.bind(row, statement);
                statement.addBatch();
            }
            int[] counts = statement.executeBatch();
            for (int index = 0; index < counts.length; index++) {
                if (counts[index] == 0) {
                    context.reject(rows.get(index), "no-such-row", null, "no row has this key");
                }
            }
        } catch (SQLException e) {
            // Classes 22 and 23 are bad values and broken constraints. Nothing else is a row's fault.
            if (e.getSQLState() == null || !e.getSQLState().matches("2[23]...")) {
                throw e;
            }
            connection.rollback(before);
            if (rows.size() == 1) {
                SQLException cause = e.getNextException() == null ? e : e.getNextException();
                context.reject(rows.get(0), "refused", null, String.valueOf(cause.getMessage()));
            } else {
                apply(change, rows.subList(0, rows.size() / 2));
                apply(change, rows.subList(rows.size() / 2, rows.size()));
            }
        }
        connection.releaseSavepoint(before);
    }

    @Override
    public void commit(Checkpoint checkpoint) throws SQLException {
        connection.commit();
    }

    /** Closing rolls back what was not committed, so there is no need for {@code abort}. */
    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
