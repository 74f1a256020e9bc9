package io.stagecoach.greenplum.gpfdist;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.postgres.PostgresStatements;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;

/**
 * One INSERT from an external table, which runs beside the thread that adds its rows. That table is made and dropped
 * within the transaction, so no other session ever sees it or its path, and no crash can leave it behind.
 */
final class Pull {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** How long the server has to say why a segment hung up, and how long the first may take without a warning. */
    private static final int GRACE_TICKS = 15;

    private static final String LOST = SqlStates.CONNECTION + "006";

    private final Gpfdist gpfdist;
    private final Session session;
    private final Feed feed;
    private final Future<Long> inserted;
    private long rows;
    private int unaskedTicks;
    private int brokenTicks;

    Pull(Gpfdist gpfdist, TableName table, List<TableColumn> columns) {
        this.gpfdist = gpfdist;
        this.session = gpfdist.session();
        this.feed = gpfdist.listener().newFeed();
        this.inserted = gpfdist.listener().beside(() -> insert(table, columns));
    }

    private long insert(TableName table, List<TableColumn> columns) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            SqlSyntax syntax = session.syntax();
            String external =
                    "stagecoach_" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "_feed";
            StringJoiner declared = new StringJoiner(", ");
            columns.forEach(column -> declared.add(syntax.quote(column.name()) + " " + column.declared()));
            statement.execute("CREATE READABLE EXTERNAL TEMPORARY TABLE " + external + " (" + declared
                    + ") LOCATION ('gpfdist://" + gpfdist.announced() + feed.path()
                    + "') FORMAT 'text' (NEWLINE 'LF') ENCODING 'UTF8'");
            long count = statement.executeLargeUpdate("INSERT INTO " + syntax.quote(table) + " ("
                    + syntax.quoteColumns(columns) + ")" + PostgresStatements.overriding(session)
                    + " SELECT * FROM pg_temp." + external);
            statement.execute("DROP EXTERNAL TABLE pg_temp." + external);
            return count;
        } finally {
            feed.close();
        }
    }

    /** Adds whole lines, once the segments have room for them. */
    void add(byte[] lines, int length, int count) throws SQLException {
        byte[] block = Feed.block(lines, length, rows + 1);
        rows += count;
        try {
            while (!feed.offer(block, TICK)) {
                if (feed.isClosed()) {
                    finish();
                }
                watch();
            }
        } catch (InterruptedException e) {
            throw stopped(e);
        }
    }

    /** Waits for the statement, and fails unless it took every row. */
    void finish() throws SQLException {
        feed.end();
        long count = await();
        if (count != rows) {
            throw new SQLException("the segments took " + count + " of " + rows + " rows", LOST);
        }
        gpfdist.markReached();
    }

    private long await() throws SQLException {
        while (true) {
            try {
                return inserted.get(TICK.toMillis(), MILLISECONDS);
            } catch (TimeoutException e) {
                watch();
            } catch (InterruptedException e) {
                throw stopped(e);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof SQLException failure) {
                    throw explain(PullFailures.reworded(failure, feed));
                }
                throw new IllegalStateException(e.getCause());
            }
        }
    }

    private void watch() throws SQLException {
        if (!feed.isAsked() && ++unaskedTicks == GRACE_TICKS) {
            gpfdist.context()
                    .logger()
                    .log(
                            System.Logger.Level.WARNING,
                            "no segment has come to " + gpfdist.announced() + " for its rows yet. A firewall may be"
                                    + " in the way, or the statement waits for a lock or in a resource queue");
        }
        if (feed.isBroken() && ++brokenTicks == GRACE_TICKS) {
            feed.close();
            session.cancel();
            throw new SQLException("a segment's connection to " + gpfdist.announced() + " was lost", LOST);
        }
    }

    private SQLException explain(SQLException failure) {
        if (!gpfdist.wasReached() && PullFailures.isUnreachable(failure)) {
            throw new StageException(
                            "gpfdist-unreachable",
                            "Greenplum's segments can't fetch rows from " + gpfdist.announced() + ". Every segment host"
                                    + " must be able to connect there: check `listen`, `advertise` and any firewall."
                                    + " The server said: " + session.dialect().reason(failure),
                            failure)
                    .atOption("listen");
        }
        return failure;
    }

    private StageException stopped(InterruptedException cause) {
        feed.close();
        Thread.currentThread().interrupt();
        return new StageException("stopped", "the run was stopped", cause);
    }
}
