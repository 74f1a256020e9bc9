package io.stagecoach.jdbc;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Inserts rows into a table of PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-target")
public class JdbcTarget implements Target {
    /**
     * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
     * @param user the role to connect as
     * @param password its password
     * @param table the table to write, as {@code name} or {@code schema.name}; ${table} stands for the source's table
     * @param newFields what to do about a field that the table has no column for
     * @param before SQL to run before the first row, in the load's transaction
     * @param after SQL to run after the last row, in the load's transaction
     * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
     */
    public record Config(
            String url,
            @Tuning Optional<String> user,
            Optional<Secret> password,
            String table,
            @Default("fail") NewFields newFields,
            Optional<Template> before,
            Optional<Template> after,
            Optional<String> driver) {}

    /** What to do about a field that has no column. */
    public enum NewFields {
        FAIL,
        IGNORE
    }

    private final Config config;
    private final Context context;
    private final Connector connector;
    private final Map<String, Destination> destinations = new HashMap<>();
    private final Map<TableName, Guarantee> guarantees = new HashMap<>();
    private @Nullable TableWriter writer;

    private record Destination(String url, Table table) {}

    public JdbcTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector =
                new Connector(config.url(), config.user(), config.password(), config.driver(), context::drivers);
    }

    @Override
    public final void check(Load load) {
        Session session = connector.firstSession();
        try {
            Table table =
                    TableFinder.find(session, config.table(), load.dataset().name());
            destinations.put(
                    load.dataset().name(), new Destination(session.url().split("\\?", 2)[0], table));
            if (load.dataset().schema().isKnown()) {
                new FieldMapping(load.dataset().schema(), table, config.newFields(), load.errorRows())
                        .checkTypes(session.dialect(), context.conversion());
            }
            TableWriter.checkStatements(session, config);
            guarantees.put(table.name(), expectedGuarantee(session, table, load));
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    private static Guarantee expectedGuarantee(Session session, Table table, Load load) throws SQLException {
        if (table.has(Table.Trait.NON_TRANSACTIONAL)) {
            return Guarantee.AT_LEAST_ONCE;
        }
        return load.mode() != Load.Mode.ONCE && new CheckpointTable(session, table.name()).canBeHad()
                ? Guarantee.EXACTLY_ONCE
                : Guarantee.ATOMIC;
    }

    @Override
    public final Optional<String> destination(Load load) {
        Destination destination = checked(load);
        return Optional.of(destination.url() + " " + destination.table().name());
    }

    @Override
    public final Guarantee guarantee(Load load) {
        return requireNonNull(guarantees.get(checked(load).table().name()));
    }

    @Override
    public final Optional<Checkpoint> recover(Load load) throws SQLException {
        if (guarantee(load) != Guarantee.EXACTLY_ONCE) {
            return Optional.empty();
        }
        TableName table = checked(load).table().name();
        Session session = connector.session();
        try {
            CheckpointTable.Latest latest =
                    new CheckpointTable(session, table).recover(CheckpointTable.keyOf(load, table));
            context.share(TableWriter.stepName(load), Long.toString(latest.step()));
            return latest.checkpoint();
        } catch (SQLException e) {
            connector.disconnect();
            // Once this run relies on the table, doing without it could repeat rows.
            if (session.dialect().isOutage(e)
                    || context.shared(TableWriter.stepName(load)).isPresent()) {
                throw session.failure("can't read the checkpoint of " + table, null, e);
            }
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "checkpoints go to the state folder, since the table " + CheckpointTable.NAME
                                    + " can't be used: " + session.dialect().reason(e));
            guarantees.put(table, Guarantee.ATOMIC);
            return Optional.empty();
        }
    }

    @Override
    public final boolean isEmpty(Load load) throws SQLException {
        Table table = checked(load).table();
        if (table.has(Table.Trait.TRIGGERS) || table.has(Table.Trait.INSERT_ONLY)) {
            // Its rows may have gone elsewhere, or be hidden from this role.
            return false;
        }
        Session session = connector.session();
        try (PreparedStatement probe =
                session.prepare(Sql.of("SELECT 1 FROM " + session.syntax().quote(table.name())))) {
            probe.setMaxRows(1);
            return Session.all(probe.executeQuery(), row -> true).isEmpty();
        } catch (SQLException e) {
            if (session.dialect().isOutage(e)) {
                throw session.failure("can't look into " + table.name(), null, e);
            }
            // The role need not be allowed to read.
            return false;
        } finally {
            connector.disconnect();
        }
    }

    private Destination checked(Load load) {
        return requireNonNull(destinations.get(load.dataset().name()), "the load was not checked");
    }

    @Override
    public final void begin() throws SQLException {
        connector.disconnect();
    }

    @Override
    public final void open(Load load) {
        writer = TableWriter.open(connector.session(), config, load, context);
    }

    @Override
    public final void write(Batch batch) {
        requireNonNull(writer).write(batch);
    }

    @Override
    public final void flush() {
        requireNonNull(writer).flush();
    }

    @Override
    public final void commit(Checkpoint checkpoint) throws SQLException {
        requireNonNull(writer).commit(checkpoint);
    }

    @Override
    public final void abort() throws SQLException {
        try {
            connector.cancel();
        } finally {
            connector.disconnect();
        }
    }

    @Override
    public final void cancel() throws SQLException {
        connector.cancel();
    }

    @Override
    public final void close() throws SQLException {
        connector.disconnect();
    }
}
