package io.stagecoach.jdbc.writing;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the statements of `after`, and keeps track of whether one of them has committed the load's rows. */
final class Epilogue {
    private static final Pattern ROWS_ONLY = Pattern.compile("(?i)\\s*(select|insert|update|delete|with|merge)\\b");
    private static final Pattern COMMIT = Pattern.compile("(?i)\\b(commit|end)\\b");

    private final Session session;
    private boolean mayHaveCommitted;

    Epilogue(Session session) {
        this.session = session;
    }

    /** Whether a statement has begun that can commit by itself. */
    boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /** @param transactional whether the load's rows can be rolled back */
    void run(List<Sql> statements, boolean transactional) throws SQLException {
        if (statements.isEmpty()) {
            return;
        }
        Savepoint uncommitted = null;
        try {
            if (transactional && session.connection().getMetaData().supportsSavepoints()) {
                uncommitted = session.connection().setSavepoint();
            }
            for (Sql statement : statements) {
                mayHaveCommitted |= canCommit(statement.text());
                session.execute(statement);
            }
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

    private boolean canCommit(String statement) throws SQLException {
        return !ROWS_ONLY.matcher(statement).lookingAt()
                && (session.connection().getMetaData().dataDefinitionCausesTransactionCommit()
                        || COMMIT.matcher(statement).find());
    }

    private boolean stillHolds(Savepoint savepoint) throws SQLException {
        try {
            session.connection().rollback(savepoint);
            return true;
        } catch (SQLException e) {
            // A connection that was cancelled or lost has rolled back what was not committed.
            return session.connection().isClosed() && !mayHaveCommitted;
        }
    }
}
