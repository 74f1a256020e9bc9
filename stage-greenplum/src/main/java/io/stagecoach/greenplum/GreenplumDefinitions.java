package io.stagecoach.greenplum;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.postgres.PostgresDefinitions;
import java.sql.SQLException;
import java.util.List;

/** Says how a new table is spread over the segments. */
final class GreenplumDefinitions extends PostgresDefinitions {
    private final Session session;

    GreenplumDefinitions(Session session) {
        super(session);
        this.session = session;
    }

    @Override
    public String tableOptions(List<String> key, List<String> distributedBy) throws SQLException {
        if (!key.isEmpty() && !key.containsAll(distributedBy)) {
            throw new StageException(
                            "bad-distribution",
                            "Greenplum can spread a table only by columns of its key, " + key + ", not by "
                                    + distributedBy)
                    .atOption("distributedBy");
        }
        List<String> columns = distributedBy.isEmpty() ? key : distributedBy;
        // An append-optimized table, which may be the server's default, can't have a primary key.
        return (key.isEmpty() ? "" : "WITH (appendonly = false) ")
                + (columns.isEmpty()
                        ? "DISTRIBUTED RANDOMLY"
                        : "DISTRIBUTED BY (" + session.syntax().quoteAll(columns) + ")");
    }
}
