package io.stagecoach.greenplum;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Schema;
import io.stagecoach.greenplum.gpfdist.Gpfdist;
import io.stagecoach.jdbc.dialect.BulkPath;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.postgres.PostgresCatalog;
import io.stagecoach.jdbc.postgres.PostgresDialect;
import io.stagecoach.jdbc.postgres.PostgresLocks;
import io.stagecoach.jdbc.postgres.PostgresStatements;
import io.stagecoach.jdbc.staging.PostgresStaging;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.postgresql.PGConnection;

/** Greenplum 6 and 7. */
public final class GreenplumDialect extends PostgresDialect {
    private static final String VENDOR_PREFIX = "jdbc:pivotal:greenplum://";
    /** The coordinator lost a segment, or the segments lost each other. */
    private static final String INTERCONNECT_ERROR = "58M01";

    private static final String NO_TABLE = "42P01";
    private static final String NO_SCHEMA = "3F000";
    private static final String SYNTAX_ERROR = "42601";

    /** Takes the vendor driver's {@code jdbc:pivotal:greenplum://host:port;DatabaseName=name;User=...}. */
    @Override
    public String translate(String url) {
        return url.startsWith(VENDOR_PREFIX) ? VendorUrl.translate(url.substring(VENDOR_PREFIX.length())) : url;
    }

    @Override
    public int priority() {
        return 1;
    }

    @Override
    public boolean recognises(String version) {
        return version.contains("Greenplum");
    }

    @Override
    public Catalog catalog(Session session) {
        return new PostgresCatalog(session) {
            /** An append-optimized table, which may be the server's default, can't have a primary key. */
            @Override
            public String smallTableOptions(String lookupColumn) {
                return "WITH (appendonly = false) DISTRIBUTED BY (" + lookupColumn + ")";
            }
        };
    }

    /** The segments' rows are merged in a subquery's order only if it has a LIMIT. */
    @Override
    public Sql keepingOrder(Session session, Sql query) throws SQLException {
        if (!query.text().toLowerCase(Locale.ROOT).contains("order")) {
            return query;
        }
        Sql limited = query.within("(", ") LIMIT " + Long.MAX_VALUE);
        try {
            catalog(session).describe(limited);
            return limited;
        } catch (SQLException e) {
            if (!SqlStates.isIn(e, SYNTAX_ERROR)) {
                throw e;
            }
            // It has a LIMIT of its own.
            session.rollback();
            return query;
        }
    }

    /** A segment would pack text in the database's encoding. Above a LIMIT, the coordinator packs it in the client's. */
    @Override
    public RowReader readBound(String query, Preparer preparer, Session session, Schema schema, Conversion conversion)
            throws SQLException {
        String encoding = session.connection().unwrap(PGConnection.class).getParameterStatus("server_encoding");
        String gathered = "UTF8".equals(encoding) ? query : "SELECT * FROM (" + query + ") q LIMIT " + Long.MAX_VALUE;
        return super.readBound(gathered, preparer, session, schema, conversion);
    }

    /** Greenplum takes only one writing clause in a statement. */
    @Override
    public StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion) {
        return new PostgresStatements(session, table, keys, conversion, false);
    }

    @Override
    public Optional<Staging> staging(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException {
        return PostgresStaging.of(session, table, keys, Segments.of(session, table), conversion);
    }

    @Override
    public Optional<BulkPath> gpfdist(Session session, String listen, Optional<String> advertise, Context context) {
        return Optional.of(new Gpfdist(session, listen, advertise, context));
    }

    @Override
    public Locks locks(Session session) {
        return new PostgresLocks(session) {
            /** The first UPDATE would take this lock anyway, and deadlock with another writer that has inserted. */
            @Override
            public void beforeChanges(TableName table, boolean mayRace) throws SQLException {
                exclude(table);
            }

            /** After a table's first rows the server may run ANALYZE, whose lock lasts until the commit. */
            @Override
            public void admitOtherWriters() throws SQLException {
                session.execute("SET gp_autostats_mode = none");
            }

            @Override
            public Optional<String> obstacleToSeveralWriters(Table table, boolean changes) throws SQLException {
                return changes
                        ? Optional.of(
                                "Greenplum locks the table for a change. If there are none, set `operation: insert`")
                        : super.obstacleToSeveralWriters(table, false);
            }
        };
    }

    @Override
    public Definitions definitions(Session session) {
        return new GreenplumDefinitions(session);
    }

    @Override
    public Reading reading(Session session) {
        return new GreenplumReading(session);
    }

    @Override
    public boolean isOutage(SQLException failure) {
        // A segment's fault takes the session's temporary tables with it.
        return super.isOutage(failure)
                || SqlStates.isIn(failure, INTERCONNECT_ERROR)
                || (SqlStates.isIn(failure, NO_TABLE, NO_SCHEMA)
                        && reason(failure).contains("pg_temp"));
    }

    /** Leaves out which segment and process it was. */
    @Override
    public String reason(SQLException failure) {
        return super.reason(failure).replaceFirst("\\s+\\(seg\\d+ [^)]*pid=\\d+\\)", "");
    }
}
