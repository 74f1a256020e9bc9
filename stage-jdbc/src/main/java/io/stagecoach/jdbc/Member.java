package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One load in a {@link Transaction}. It words each failure for its table. */
final class Member {
    private final Session session;
    private final Intake intake;
    private final Context context;
    private final TableWriter writer;
    private long rows;

    /** Work on the member's table. */
    @FunctionalInterface
    interface Work {
        void run(TableWriter writer) throws SQLException;
    }

    Member(Session session, Intake intake, Context context) {
        this.session = session;
        this.intake = intake;
        this.context = context;
        try {
            this.writer = new TableWriter(session, intake, new TableShaper(session, intake, context).open(), context);
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    Table table() {
        return writer.table();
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
        run(open -> open.write(batch));
    }

    /** Checks, before the last commit, that the load is one that may stand. */
    void finish() {
        replacement().ifPresent(replacement -> replacement.requireRows(rows));
    }

    /** Whether this member's rows can wait while the other's are written: neither table can see the other. */
    boolean isApartFrom(Member other) {
        return !table().name().equals(other.table().name())
                && Stream.of(table(), other.table())
                        .noneMatch(table -> table.has(Table.Trait.TRIGGERS) || table.has(Table.Trait.INSERT_ONLY));
    }

    void run(Work work) {
        try {
            work.run(writer);
        } catch (SQLException e) {
            throw session.failure("can't write to " + table().name() + blockers(e), null, e);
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
}
