package io.stagecoach.jdbc.statement;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.checkpoint.CheckpointKeeper;
import io.stagecoach.jdbc.checkpoint.CheckpointWriter;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Names;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs SQL once, or for each row with values bound from its fields, and passes the rows on. It commits with the run. */
@Stage(name = "sql")
public final class SqlStage implements Target {
    /**
     * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
     * @param user the role to connect as
     * @param password its password
     * @param statement the SQL, with semicolons between statements and ? for each parameter
     * @param parameters the fields to bind, one for each ? in order
     * @param when by default for each row if there are parameters or a count field, and otherwise once at the start
     * @param countField a field to add, for the number of rows that each row's statements changed
     * @param lockTimeout how long to wait for a lock, before the run rolls back and tries again
     * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
     */
    public record Config(
            String url,
            @Tuning Optional<String> user,
            Optional<Secret> password,
            Template statement,
            List<String> parameters,
            Optional<When> when,
            Optional<String> countField,
            @Tuning @Default("60s") Duration lockTimeout,
            Optional<String> driver) {
        public Config {
            if (when.orElse(When.EACH_ROW) != When.EACH_ROW && (!parameters.isEmpty() || countField.isPresent())) {
                throw new IllegalArgumentException("`parameters` and `countField` need a row, so leave `when` out");
            }
        }

        When moment() {
            return when.orElse(parameters.isEmpty() && countField.isEmpty() ? When.START : When.EACH_ROW);
        }
    }

    /** When the statements run. */
    public enum When {
        START,
        EACH_ROW,
        END
    }

    private final Config config;
    private final Context context;
    private final Connector connector;
    private final CheckpointKeeper checkpoints;
    private TableName place = new TableName("", "");
    private String address = "";
    private boolean commitsByItself;
    private @Nullable StatementWriter writer;

    public SqlStage(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector =
                new Connector(config.url(), config.user(), config.password(), config.driver(), context::drivers);
        this.checkpoints = new CheckpointKeeper(connector, context);
    }

    @Override
    public void check(Load load) {
        Names.require(load.dataset().schema(), config.parameters(), "parameters");
        Session session = connector.firstSession();
        try {
            commitsByItself = Script.of(session, config).commitsByItself();
            address = session.url().split("\\?", 2)[0];
            place = placeIn(session);
            checkpoints.check(session, load, place);
            session.rollback();
        } catch (SQLException e) {
            throw session.failure("can't look into the database", "url", e);
        }
    }

    /** The statements' tables are not known, so the checkpoints go to the default schema. */
    private TableName placeIn(Session session) throws SQLException {
        return new TableName(session.dialect().definitions(session).defaultSchema(), "(" + context.stageId() + ")");
    }

    @Override
    public Optional<Schema> passesOn(Load load) {
        return Optional.of(StatementWriter.output(load.dataset().schema(), config));
    }

    /** One writer takes all datasets, so that what runs once does. */
    @Override
    public Optional<String> destination(Load load) {
        return Optional.of("the statements of " + context.stageId());
    }

    @Override
    public String address(Load load) {
        return address;
    }

    @Override
    public Guarantee guarantee(Load load) {
        return commitsByItself ? Guarantee.AT_LEAST_ONCE : checkpoints.guarantee(place);
    }

    @Override
    public boolean prepares(Load load) {
        return config.moment() == When.START;
    }

    @Override
    public Optional<Checkpoint> recover(Load load) throws SQLException {
        return checkpoints.recover(load, place);
    }

    @Override
    public Optional<Checkpoint> peekCheckpoint(Load load) throws SQLException {
        Session session = connector.session();
        try {
            return checkpoints.peek(session, load, place);
        } catch (SQLException e) {
            throw session.failure("can't read the checkpoint", null, e);
        } finally {
            connector.disconnect();
        }
    }

    @Override
    public void storeCheckpoint(Load load, Checkpoint checkpoint) {
        checkpoints.store(load, place, checkpoint);
    }

    @Override
    public void begin() throws SQLException {
        connector.disconnect();
    }

    @Override
    public void open(Load load) {
        Session session = connector.session();
        try {
            session.dialect().locks(session).limitWaits(config.lockTimeout());
            writer = new StatementWriter(
                    session, config, new CheckpointWriter(session, placeIn(session), load, context), context);
        } catch (SQLException e) {
            throw session.failure("can't prepare the statement", "statement", e);
        }
        if (config.moment() == When.START && !load.resumed()) {
            writer.runOnce();
        }
    }

    @Override
    public void write(Batch batch) {
        requireNonNull(writer).write(batch);
    }

    @Override
    public void writeAndPassOn(Batch batch, BatchMaker out) {
        out.add(requireNonNull(writer).write(batch));
    }

    @Override
    public void flush() {
        requireNonNull(writer).flush();
    }

    @Override
    public void commit(Checkpoint checkpoint) throws SQLException {
        requireNonNull(writer).commit(checkpoint);
    }

    @Override
    public void cancel() throws SQLException {
        connector.cancel();
    }

    /** Closing the connection rolls back what was not committed. */
    @Override
    public void close() throws SQLException {
        connector.disconnect();
    }
}
