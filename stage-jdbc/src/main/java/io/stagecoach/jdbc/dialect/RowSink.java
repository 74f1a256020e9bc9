package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;

/** Inserts rows into one table, in order, in the session's transaction. */
public interface RowSink {
    /** Sends the rows from {@code from} up to {@code to}. The server's answer may wait until {@link #finish}. */
    void send(Rows rows, int from, int to) throws SQLException;

    /** Waits for the server's answer to all that was sent. After this, or any failure, the session is free again. */
    default void finish() throws SQLException {}

    /** Whether many batches go faster in one statement than one by one. */
    default boolean streams() {
        return false;
    }
}
