package io.stagecoach.greenplum.retrieve;

import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.util.List;

/** A parallel retrieve cursor, as the coordinator knows it. A session has one at a time. */
record RetrieveCursor(Session session, List<Endpoint> endpoints) {
    private static final String NAME = "stagecoach";

    static RetrieveCursor declare(Session session, Sql query) throws SQLException {

        session.execute(query.within("DECLARE " + NAME + " PARALLEL RETRIEVE CURSOR FOR ", ""));
        return new RetrieveCursor(
                session,
                session.query(
                        "SELECT * FROM pg_catalog.gp_get_session_endpoints() WHERE cursorname = '" + NAME + "'",
                        Endpoint::new));
    }

    /**
     * Whether every row has been retrieved. It fails if the query has, which only the coordinator is sure to know.
     *
     * @param seconds how long to wait for either; negative for no limit
     */
    boolean await(int seconds) throws SQLException {
        return session.query(
                        "SELECT * FROM pg_catalog.gp_wait_parallel_retrieve_cursor('" + NAME + "', " + seconds + ")",
                        row -> row.getBoolean(1))
                .get(0);
    }

    void close() throws SQLException {
        session.execute("CLOSE " + NAME);
    }
}
