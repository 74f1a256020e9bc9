package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Context;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lane's use of the pool: a session, from the first query to {@link #release}. */
final class Lease {
    private final SessionPool pool;
    private final SourceConfig config;
    private final Context context;
    private final @Nullable TableName table;
    private volatile @Nullable Connector connector;
    private @Nullable Session session;

    /** @param table null for the {@code query} */
    Lease(SessionPool pool, SourceConfig config, Context context, @Nullable TableName table) {
        this.pool = pool;
        this.config = config;
        this.context = context;
        this.table = table;
    }

    Session session() {
        if (session == null) {
            session = pool.take(taken -> connector = taken).session();
        }
        return session;
    }

    Reading reading() {
        return session().dialect().reading(session());
    }

    Selection selection() {
        return new Selection(session(), config, table);
    }

    /** Starts a query. Outside a snapshot, it sees all that has been committed by now. */
    RowReader read(Sql query, Schema fields) throws SQLException {
        return read(query, fields, false);
    }

    private RowReader read(Sql query, Schema fields, boolean fromSegments) throws SQLException {
        Reading reading = reading();
        pool.begin(requireNonNull(connector), reading);
        RowReader direct = fromSegments
                ? pool.route().read(session(), query, fields, context).orElse(null)
                : null;
        RowReader reader = direct == null ? session().dialect().read(session(), query, fields, context) : direct;
        return pool.paced(config.nullZeroDates() ? ZeroDates.asNull(reader) : reader);
    }

    /** Starts a query for all of a slice, in no order but the user's own. */
    Scan scanAll(Slice slice, Schema fields, List<Sql> conditions, Ordering none) throws SQLException {
        boolean fromSegments = slice.isByStorage() || config.read() == SourceConfig.Origin.SEGMENTS;
        return new Scan(read(selection().rows(fields, conditions), fields, fromSegments), none);
    }

    /** Starts a query in the given order, with the rows after a point. */
    Scan scan(Selection selection, Schema fields, List<Sql> conditions, Ordering order, List<String> after)
            throws SQLException {
        List<Sql> all = new ArrayList<>(conditions);
        if (!after.isEmpty()) {
            all.add(order.compare(session(), after, ">", false));
        }
        Sql query = selection.rows(fields, all);
        if (!order.fields().isEmpty()) {
            query = session().dialect().keepingOrder(session(), order.sorted(session(), query, false));
        }
        return new Scan(read(query, fields), order);
    }

    void release() throws SQLException {
        if (connector != null) {
            pool.giveBack(connector, table);
            connector = null;
            session = null;
        }
    }

    /** What to throw for a failure to read. No split can go on alone once a part of their snapshot is lost. */
    RuntimeException failure(SQLException cause) {
        Session failed = requireNonNull(session);
        String what = "can't read " + (table == null ? "the query" : table.name());
        RuntimeException failure = failed.dialect().reading(failed).outlivedSnapshot(cause)
                ? new RetryableException(what + ": it was emptied or rebuilt after the read began", cause)
                : failed.failure(what, null, cause);
        return failure instanceof RetryableException outage && pool.inSnapshot() ? outage.forWholeRun() : failure;
    }

    /** Stops the query that is running. It may be called from any thread. */
    void cancel() throws SQLException {
        Connector used = connector;
        if (used != null) {
            used.cancel();
        }
    }

    /** Ends a session that was not released. */
    void close() throws SQLException {
        Connector used = connector;
        if (used != null) {
            try {
                used.cancel();
            } finally {
                connector = null;
                pool.discard(used);
            }
        }
    }
}
