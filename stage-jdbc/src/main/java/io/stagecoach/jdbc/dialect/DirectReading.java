package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Schema;
import java.sql.SQLException;
import java.util.Optional;

/** Takes the rows of a session's queries from the servers that hold them, through further connections. */
public interface DirectReading {
    /** Tries each of those servers, and says why one can't be read from. It ends the session's transaction. */
    Optional<String> obstacle() throws SQLException;

    /**
     * Starts to read a query's rows, in the session's transaction.
     *
     * @param connections how many it may open
     * @return nothing if the rows are not on those servers, or on too many of them
     */
    Optional<RowReader> read(Sql query, Schema schema, int connections) throws SQLException;
}
