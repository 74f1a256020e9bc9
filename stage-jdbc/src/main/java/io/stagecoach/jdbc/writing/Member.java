package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.load.TableWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One load in a {@link Transaction}. It words each failure for its table. */
final class Member {
    private final Session session;
    private final Intake intake;
    private final Context context;
    private final TableShaper shaper;

    /** The writers for the table's earlier shapes, which have rows in this transaction. */
    private final List<TableWriter> earlier = new ArrayList<>();

    private Table table;
    private @Nullable TableWriter writer;
    private long rows;

    /** Work on the member's table. */
    @FunctionalInterface
    interface Work {
        void run(TableWriter writer) throws SQLException;
    }

    Member(Session session, TableShaper shaper, Intake intake, Context context) {
        this.session = session;
        this.intake = intake;
        this.context = context;
        this.shaper = shaper;
        try {
            this.table = shaper.open();
            this.writer = TableShaper.isPending(table) ? null : new TableWriter(session, intake, table, context);
        } catch (SQLException e) {
            throw session.failure("can't prepare the table", "table", e);
        }
    }

    Table table() {
        return table;
    }

    /** The identity of the table as this transaction sees it. The session must be free. */
    Optional<String> identity() {
        try {
            return session.catalog().identity(table().name());
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    Optional<Replacement> replacement() {
        return intake.config().replace().map(options -> new Replacement(session, table().name(), options));
    }

    void write(Batch batch) {
        rows += batch.size();
        if (!shaper.takes(table, batch)) {
            reshape(batch);
        }
        run(open -> open.write(batch));
    }

    private void reshape(Batch batch) {
        run(open -> {
            open.flush();
            earlier.add(open);
        });
        try {
            table = shaper.reshape(table, batch);
            writer = new TableWriter(session, intake, table, context);
        } catch (SQLException e) {
            throw session.failure("can't make columns for the fields in " + table.name(), "table", e);
        }
    }

    void committed() {
        earlier.forEach(TableWriter::committed);
        earlier.clear();
        run(TableWriter::committed);
    }

    /** Checks, before the last commit, that the load is one that may stand. */
    void finish() {
        replacement().ifPresent(replacement -> replacement.requireRows(rows));
        if (writer == null) {
            context.logger()
                    .log(
                            System.Logger.Level.WARNING,
                            table.name() + " was not created: no row came to tell its fields");
        }
    }

    /** Whether this member's rows can wait while the other's are written: neither table can see the other. */
    boolean isApartFrom(Member other) {
        return !table().name().equals(other.table().name())
                && Stream.of(table(), other.table())
                        .noneMatch(table -> table.has(Table.Trait.TRIGGERS) || table.has(Table.Trait.INSERT_ONLY));
    }

    /** Does nothing while the table has yet to be made. */
    void run(Work work) {
        try {
            if (writer != null) {
                work.run(writer);
            }
        } catch (SQLException e) {
            throw session.failure("can't write to " + table().name() + blockers(e) + privileges(e), null, e);
        }
    }

    private String blockers(SQLException failure) {
        try {
            List<String> blockers = session.dialect().locks(session).blockers(table().name(), failure);
            return blockers.isEmpty() ? "" : ", which is held by " + String.join(" and ", blockers);
        } catch (SQLException e) {
            context.logger().log(System.Logger.Level.DEBUG, "can't see who holds the table", e);
            return "";
        }
    }

    /** PostgreSQL does not say which one the role lacks. */
    private String privileges(SQLException failure) {
        if (!SqlStates.isIn(failure, SqlStates.NO_PRIVILEGE)) {
            return "";
        }
        return intake.config().replace().isPresent()
                ? " (`replace` needs INSERT and DELETE on it, and SELECT for `where`)"
                : " (inserts need INSERT on it; changes need SELECT too, and UPDATE or DELETE)";
    }
}
