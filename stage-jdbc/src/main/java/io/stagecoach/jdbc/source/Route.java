package io.stagecoach.jdbc.source;

import io.stagecoach.api.Context;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.DirectReading;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.source.SourceConfig.Origin;
import java.sql.SQLException;
import java.util.Optional;

/**
 * How a source shares its cap on connections between sessions and the segments that they read from.
 *
 * @param sessions how many may read at once
 * @param segmentsEach to how many segments each may connect meanwhile; 0 if all rows come through the sessions
 */
record Route(int sessions, int segmentsEach) {
    private static final String REACHED = "segments reached";

    /** Fails if the options ask for segments, and the database has none to read from. */
    static void check(Session session, SourceConfig config, Context context) throws SQLException {
        if (config.read() == Origin.SEGMENTS && direct(session, context).isEmpty()) {
            throw new StageException(
                            "no-segments",
                            "`read: segments` works only on Greenplum 7, with the built-in driver. Leave `read` out.")
                    .atOption("read");
        }
    }

    /**
     * Tries the segments, where they are wanted.
     *
     * @param first one whose session is in no transaction
     * @param divided whether a table is divided by where its rows are stored
     */
    static Route choose(Connector first, SourceConfig config, Context context, int splits, boolean divided) {
        int cap = config.maxConnections();
        boolean wanted = config.read() == Origin.SEGMENTS || (config.read() == Origin.AUTO && divided && cap > 1);
        if (!wanted || !reachesSegments(first.session(), config, context)) {
            return new Route(cap, 0);
        }
        int sessions = Math.max(1, Math.min(Math.min(splits, context.parallelism()), cap / 2));
        return new Route(sessions, cap / sessions - 1);
    }

    private static boolean reachesSegments(Session session, SourceConfig config, Context context) {
        String obstacle;
        try {
            DirectReading direct = direct(session, context).orElse(null);
            if (direct == null) {
                return false;
            }
            obstacle = direct.obstacle().orElse(null);
        } catch (SQLException e) {
            RuntimeException failure = session.failure("can't look for the segments", null, e);
            throw failure instanceof RetryableException outage ? outage.forWholeRun() : failure;
        }
        if (obstacle == null) {
            context.share(REACHED, "true");
        } else if (config.read() == Origin.AUTO) {
            context.logger().log(System.Logger.Level.INFO, "reading through the coordinator: " + obstacle);
        } else if (context.shared(REACHED).isPresent()) {
            throw new RetryableException(obstacle).forWholeRun();
        } else {
            throw new StageException(
                            "segments-unreachable", obstacle + ". Leave `read` out to go through the coordinator.")
                    .atOption("read");
        }
        return obstacle == null;
    }

    /** Starts a query whose rows come from the segments; nothing if they must come through the session. */
    Optional<RowReader> read(Session session, Sql query, Schema fields, Context context) throws SQLException {
        return segmentsEach == 0
                ? Optional.empty()
                : direct(session, context).orElseThrow().read(query, fields, segmentsEach);
    }

    private static Optional<DirectReading> direct(Session session, Context context) throws SQLException {
        return session.dialect().reading(session).direct(context);
    }
}
