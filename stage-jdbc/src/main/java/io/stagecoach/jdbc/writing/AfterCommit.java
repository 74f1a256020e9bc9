package io.stagecoach.jdbc.writing;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.List;

/** A target's statements that can't share the load's transaction, such as VACUUM. */
final class AfterCommit {
    private static final String OPTION = "afterCommit";

    private AfterCommit() {}

    static List<Sql> statements(Session session, TargetConfig config) throws SQLException {
        return config.afterCommit().isEmpty()
                ? List.of()
                : SqlTemplate.statements(config.afterCommit().get(), session.syntax(), OPTION);
    }

    static void run(Connector connector, TargetConfig config) throws SQLException {
        if (config.afterCommit().isEmpty()) {
            return;
        }
        try {
            runIn(connector.firstSession(), config);
        } finally {
            connector.disconnect();
        }
    }

    private static void runIn(Session session, TargetConfig config) {
        try {
            session.connection().setAutoCommit(true);
            for (Sql statement : statements(session, config)) {
                session.execute(statement);
            }

        } catch (SQLException e) {
            throw new StageException(
                            "database-error",
                            "the rows are committed, but `afterCommit` failed: "
                                    + session.dialect().reason(e),
                            e)
                    .atOption(OPTION);
        }
    }
}
