package io.stagecoach.jdbc.writing;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.checkpoint.CheckpointKeeper;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.TableFinder;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a target's run instance knows of its tables' past: where they are, their checkpoints, and their rows. */
final class TableHistory {
    private final Connector connector;
    private final TargetConfig config;
    private final CheckpointKeeper checkpoints;
    private final Map<String, Table> tables = new HashMap<>();

    private String address = "";
    private boolean locksAddress;

    /** What a table holds, as far as the role can tell. */
    private enum Contents {
        NOTHING,
        ROWS,
        UNKNOWN
    }

    /** A question that leaves nothing behind. */
    @FunctionalInterface
    private interface Look<T> {
        T at(Session session, Table table) throws SQLException;
    }

    TableHistory(Connector connector, TargetConfig config, Context context) {
        this.connector = connector;
        this.config = config;
        this.checkpoints = new CheckpointKeeper(connector, context);
    }

    /** Takes note of a load that was checked. */
    void add(Session session, Load load, Table table) throws SQLException {
        address = session.url().split("\\?", 2)[0];
        locksAddress = session.dialect().admitsOneWriter();
        tables.put(load.dataset().name(), table);
        checkpoints.check(session, load, table.name());
    }

    Table checked(Load load) {
        return requireNonNull(tables.get(load.dataset().name()), "the load was not checked");
    }

    String address() {
        return address;
    }

    boolean locksAddress() {
        return locksAddress;
    }

    Optional<String> destination(Load load) {
        return Optional.of(checked(load).name().toString());
    }

    Optional<String> groupName(Load load) {
        return config.table().contains(TableFinder.DATASET) ? Optional.of(config.table()) : destination(load);
    }

    Guarantee guarantee(Load load) {
        Table table = checked(load);
        if (table.has(Table.Trait.NON_TRANSACTIONAL)) {
            return Guarantee.AT_LEAST_ONCE;
        }
        return checkpoints.guarantee(table.name());
    }

    Optional<Checkpoint> recover(Load load) throws SQLException {
        return checkpoints.recover(load, checked(load).name());
    }

    Optional<Checkpoint> peek(Load load) throws SQLException {
        return look(load, Optional.empty(), (session, table) -> checkpoints.peek(session, load, table.name()));
    }

    void store(Load load, Checkpoint checkpoint) {
        checkpoints.store(load, checked(load).name(), checkpoint);
    }

    Optional<String> identity(Load load) throws SQLException {
        return look(
                load, Optional.empty(), (session, table) -> session.catalog().identity(table.name()));
    }

    boolean isEmpty(Load load) throws SQLException {
        boolean drained = config.after().isPresent() && !load.resumed();
        if (drained || !adds(config.operation().orElse(Operation.INSERT))) {
            return false;
        }
        // Its rows may have gone elsewhere.
        return contents(load) == Contents.NOTHING
                && look(
                        load,
                        false,
                        (session, table) -> session.catalog().find(table.name()).isEmpty()
                                || (!table.has(Table.Trait.INSERT_ONLY)
                                        && !session.catalog().hasOwnTriggers(table)));
    }

    private static boolean adds(Operation operation) {
        return operation == Operation.INSERT || operation == Operation.UPSERT;
    }

    boolean wouldRepeatRows(Load load, boolean upserts) throws SQLException {
        if (!config.operation().map(fixed -> fixed == Operation.INSERT).orElse(!upserts)) {
            return false;
        }
        return switch (contents(load)) {
            case NOTHING -> false;
            case ROWS -> true;
            case UNKNOWN ->
                throw new StageException(
                        "target-not-empty",
                        "the role can't read all of " + checked(load).name() + ", which may hold rows");
        };
    }

    private Contents contents(Load load) throws SQLException {
        Contents seen = look(load, Contents.UNKNOWN, TableHistory::read);
        return seen == Contents.UNKNOWN
                        && look(
                                load,
                                false,
                                (session, table) -> session.catalog().isSurelyEmpty(table.name()))
                ? Contents.NOTHING
                : seen;
    }

    private static Contents read(Session session, Table table) throws SQLException {
        if (session.catalog().find(table.name()).isEmpty()) {
            return Contents.NOTHING;
        }
        if (holdsRows(session, table.name())) {
            return Contents.ROWS;
        }
        // Row security or a rule may hide the rows of a table. A view, which has no identity, holds what it shows.
        boolean veiled = table.has(Table.Trait.INSERT_ONLY)
                && session.catalog().identity(table.name()).isPresent();
        return veiled ? Contents.UNKNOWN : Contents.NOTHING;
    }

    static boolean holdsRows(Session session, TableName table) throws SQLException {
        try (PreparedStatement probe =
                session.prepare(Sql.of("SELECT 1 FROM " + session.syntax().quote(table)))) {
            probe.setMaxRows(1);
            return !Session.all(probe.executeQuery(), row -> true).isEmpty();
        }
    }

    /** @param ifRefused the answer for a role that may not read, which it need not be allowed to */
    private <T> T look(Load load, T ifRefused, Look<T> look) throws SQLException {
        Table table = checked(load);
        Session session = connector.session();
        try {
            try {
                return look.at(session, table);
            } catch (SQLException e) {
                if (session.dialect().isOutage(e)) {
                    throw e;
                }
                return ifRefused;
            } finally {
                session.rollback();
            }
        } catch (SQLException e) {
            connector.disconnect();
            throw session.failure("can't look into " + table.name(), null, e);
        }
    }
}
