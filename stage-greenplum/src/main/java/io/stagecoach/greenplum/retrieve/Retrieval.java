package io.stagecoach.greenplum.retrieve;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.SqlStates;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads all the endpoints of a cursor at once, each on a thread of its own. */
final class Retrieval implements RowReader, Closeable {
    private static final int WAITING_BATCHES = 2;
    private static final int SECONDS_FOR_A_VERDICT = 5;
    private static final String CANCELLED = "25M01";
    private static final String LOST = SqlStates.CONNECTION + "006";

    private final RetrieveCursor cursor;
    private final Schema schema;
    private final Context context;
    private final BlockingQueue<News> news = new ArrayBlockingQueue<>(WAITING_BATCHES);
    private final List<Connection> connections = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private int unfinished;
    private volatile int wanted;

    /** A batch or a failure; with neither, the endpoint's end. */
    private record News(
            Endpoint endpoint,
            @Nullable Batch batch,
            @Nullable Throwable failure) {}

    Retrieval(RetrieveCursor cursor, Schema schema, Context context) {
        this.cursor = cursor;
        this.schema = schema;
        this.context = context;
        this.unfinished = cursor.endpoints().size();
    }

    @Override
    public @Nullable Batch read(int batchSize) throws SQLException {
        wanted = batchSize;
        if (threads.isEmpty()) {
            start();
        }
        while (unfinished > 0) {
            News next = next();
            if (next.failure() != null) {
                throw explain(next.endpoint(), next.failure());
            } else if (next.batch() != null) {
                context.count("rows from segments", next.batch().size());
                return next.batch();
            } else if (--unfinished == 0) {
                finish();
            }
        }
        return null;
    }

    private void start() throws SQLException {
        for (Endpoint endpoint : cursor.endpoints()) {
            try {
                connections.add(endpoint.connect(cursor.session()));
            } catch (SQLException e) {
                throw explain(endpoint, e);
            }
            RowReader reader = endpoint.reader(connections.get(connections.size() - 1), schema);
            Thread thread = new Thread(() -> drain(endpoint, reader), "retrieve");
            thread.setDaemon(true);
            threads.add(thread);
            thread.start();
        }
    }

    private void drain(Endpoint endpoint, RowReader reader) {
        try {
            News last;
            do {
                try {
                    last = new News(endpoint, reader.read(wanted), null);
                } catch (SQLException | RuntimeException | Error e) {
                    last = new News(endpoint, null, e);
                }
                news.put(last);
            } while (last.batch() != null);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** When the query fails on its way to an endpoint, that one just waits. */
    private News next() throws SQLException {
        try {
            while (true) {
                News next = news.poll(1, SECONDS);
                if (next != null) {
                    return next;
                }
                hear(0);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StageException("stopped", "the run was stopped", e);
        }
    }

    private void finish() throws SQLException {
        if (!hear(-1)) {
            throw new SQLException("the segments' rows broke off before their end", LOST);
        }
        disconnect();
        cursor.close();
    }

    /** The coordinator cancels the query when a segment's reader goes away, which is an outage. */
    private boolean hear(int seconds) throws SQLException {
        try {
            return cursor.await(seconds);
        } catch (SQLException e) {
            throw SqlStates.isIn(e, CANCELLED)
                    ? new SQLException(cursor.session().dialect().reason(e), LOST, e)
                    : e;
        }
    }

    /** A segment only says that the cursor is gone. The coordinator knows why. */
    private SQLException explain(Endpoint endpoint, Throwable failure) throws SQLException {
        if (!(failure instanceof SQLException own)) {
            throw new IllegalStateException("can't read from " + endpoint + ": " + failure, failure);
        }
        if (SqlStates.isIn(own, SqlStates.BAD_DATA)) {
            return own;
        }
        hear(SECONDS_FOR_A_VERDICT);
        return new SQLException(endpoint + ": " + cursor.session().dialect().reason(own), LOST, own);
    }

    private void disconnect() throws SQLException {
        threads.forEach(Thread::interrupt);
        for (Connection connection : connections) {
            connection.close();
        }
    }

    @Override
    public void close() throws IOException {
        try {
            disconnect();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
