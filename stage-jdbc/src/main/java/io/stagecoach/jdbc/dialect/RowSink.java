package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writes rows to one table, in order, in the session's transaction. */
public interface RowSink {
    /** Sends the rows from {@code from} up to {@code to}. The server's answer may wait until {@link #finish}. */
    void send(Rows rows, int from, int to) throws SQLException;

    /** Waits for the server's answer to all that was sent. After this, or any failure, the session is free again. */
    default void finish() throws SQLException {}

    /** Sends a few rows, of which one may well be refused, and waits for the server's answer. */
    default void tryOut(Rows rows, int from, int to) throws SQLException {
        send(rows, from, to);
        finish();
    }

    /**
     * Sends all of the rows in such a way that the server passes over those that it refuses.
     *
     * @return those, in order, each by its place; or nothing if that can't be told, and the caller must roll back
     */
    default Optional<List<Refusal>> sendSkipping(Rows rows) throws SQLException {
        return Optional.empty();
    }

    /** The changes that matched no row since this was last asked, whether or not they have been rolled back. */
    default Unmatched takeUnmatched() {
        return Unmatched.NONE;
    }

    /** Whether many batches go faster in one statement than one by one. */
    default boolean streams() {
        return false;
    }
}
