package io.stagecoach.greenplum.retrieve;

import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.DirectReading;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.postgres.BinaryReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Decides whether a query's rows can come from the segments. */
public final class SegmentReading implements DirectReading {
    private static final Sql ON_EVERY_SEGMENT = Sql.of("SELECT 1 FROM gp_dist_random('pg_catalog.gp_id')");
    private static final Schema ONE_NUMBER = Schema.of(Field.of("n", Type.INTEGER));

    private final Session session;
    private final Context context;

    public SegmentReading(Session session, Context context) {
        this.session = session;
        this.context = context;
    }

    @Override
    public Optional<String> obstacle() throws SQLException {
        Optional<String> obstacle;
        try {
            obstacle = RetrieveCursor.declare(session, ON_EVERY_SEGMENT).endpoints().stream()
                    .map(this::tryToRead)
                    .filter(Optional::isPresent)
                    .findFirst()
                    .orElse(Optional.empty());
        } catch (SQLException e) {
            if (session.dialect().isOutage(e)) {
                throw e;
            }
            obstacle = Optional.of("the server gives no parallel retrieve cursor: "
                    + session.dialect().reason(e));
        }
        session.rollback();
        return obstacle;
    }

    private Optional<String> tryToRead(Endpoint endpoint) {
        try (Connection connection = endpoint.connect(session)) {
            endpoint.reader(connection, ONE_NUMBER).read(2);
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of("can't connect to " + endpoint + ": " + reason(e));
        }
    }

    /** The driver hides a denial by the policy behind words of its own. */
    private String reason(SQLException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SecurityException) {
                return "the policy does not grant it";
            }
        }
        return session.dialect().reason(failure).replaceFirst("\\.( Check that the hostname.*)?$", "");
    }

    @Override
    public Optional<RowReader> read(Sql query, Schema schema, int connections) throws SQLException {
        RetrieveCursor cursor =
                RetrieveCursor.declare(session, BinaryReader.inWireTypes(query, schema, session.syntax()));
        List<Endpoint> endpoints = cursor.endpoints();
        // Segments that pass rows to each other stall unless all are read at once.
        if (endpoints.size() > connections) {
            context.logger()
                    .log(
                            System.Logger.Level.INFO,
                            "reading through the coordinator: the rows come from " + endpoints.size()
                                    + " segments at once, and `maxConnections` leaves room for " + connections);
        } else if (!endpoints.isEmpty() && endpoints.stream().noneMatch(Endpoint::isOnCoordinator)) {
            Retrieval retrieval = new Retrieval(cursor, schema, context);
            session.closeWith(retrieval);
            return Optional.of(retrieval);
        }
        cursor.close();
        return Optional.empty();
    }
}
