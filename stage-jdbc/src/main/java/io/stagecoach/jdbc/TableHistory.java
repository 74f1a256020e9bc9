package io.stagecoach.jdbc;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a target's run instance knows of its tables' past: where they are, their checkpoints, and their rows. */
final class TableHistory {
    private final Connector connector;
    private final Context context;
    private final Map<String, Destination> destinations = new HashMap<>();
    private final Map<TableName, Guarantee> guarantees = new HashMap<>();

    private record Destination(String url, Table table) {}

    TableHistory(Connector connector, Context context) {
        this.connector = connector;
        this.context = context;
    }

    /** The name under which the run instance shares the step that it recovered. */
    static String stepName(Load load) {
        return "checkpoint " + load.checkpointKey();
    }

    /** Takes note of a load that was checked. */
    void add(Session session, Load load, Table table) throws SQLException {
        destinations.put(load.dataset().name(), new Destination(session.url().split("\\?", 2)[0], table));
        guarantees.put(table.name(), expectedGuarantee(session, table, load));
    }

    private static Guarantee expectedGuarantee(Session session, Table table, Load load) throws SQLException {
        if (table.has(Table.Trait.NON_TRANSACTIONAL)) {
            return Guarantee.AT_LEAST_ONCE;
        }
        return load.mode() != Load.Mode.ONCE && new CheckpointTable(session, table.name()).canBeHad()
                ? Guarantee.EXACTLY_ONCE
                : Guarantee.ATOMIC;
    }

    Optional<String> destination(Load load) {
        Destination destination = checked(load);
        return Optional.of(destination.url() + " " + destination.table().name());
    }

    Guarantee guarantee(Load load) {
        return requireNonNull(guarantees.get(checked(load).table().name()));
    }

    Optional<Checkpoint> recover(Load load) throws SQLException {
        if (guarantee(load) != Guarantee.EXACTLY_ONCE) {
            return Optional.empty();
        }
        TableName table = checked(load).table().name();
        Session session = connector.session();
        try {
            CheckpointTable.Latest latest =
                    new CheckpointTable(session, table).recover(CheckpointTable.keyOf(load, table));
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
            guarantees.put(table, Guarantee.ATOMIC);
            return Optional.empty();
        }
    }

    boolean isEmpty(Load load) throws SQLException {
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
}
