package io.stagecoach.jdbc.load;

import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;

/** One way by which rows reach a table. A row that the server refuses becomes an error row, and its neighbours load. */
interface Way {
    /** Takes at least one row, and may keep it until {@link #flush}. */
    void write(Fitter.Fitted fitted) throws SQLException;

    /** Applies or rejects every row so far, and leaves the session free. */
    void flush() throws SQLException;

    /** Leaves the session free, and may go on keeping rows. */
    default void pause() throws SQLException {
        flush();
    }

    /** Says that a new transaction has begun, and returns how many changes of the last one matched nothing. */
    Unmatched committed();
}
