package io.stagecoach.jdbc.source;

import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Range;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.connect.Connector;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The options of a database source.
 *
 * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
 * @param user the role to connect as
 * @param password its password
 * @param table the table or view to read, as {@code name} or {@code schema.name}
 * @param tables several tables, by name or by a pattern such as {@code *}, {@code sales.*} or {@code order_*}
 * @param exclude tables to leave out of {@code tables}, by name or pattern
 * @param query a query to read in place of a table
 * @param columns the columns to read, in this order; by default all
 * @param select a select list in SQL, which may hold expressions, in place of {@code columns}
 * @param where a condition in SQL that the rows must meet
 * @param keys the columns that identify a row; by default the table's primary key
 * @param incremental columns whose values rise, so that each run reads only the rows beyond the last one's
 * @param initialOffset the value of the incremental column after which the first run starts
 * @param window how long an incremental read keeps looking for rows that were committed late
 * @param splitBy a column by whose ranges to read in parallel; its values must not change meanwhile
 * @param splits into how many parts to divide each table; by default as many as pay
 * @param maxConnections how many connections to use at most
 * @param rowsPerSecond how fast to read at most, in all
 * @param read whether Greenplum's rows come through its coordinator or straight from its segments
 * @param session statements that each connection runs first
 * @param fallbackUrls URLs to try in order, when no connection can be had at {@code url}
 * @param nullZeroDates whether MySQL's zero dates are read as NULL
 * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
 */
public record SourceConfig(
        String url,
        @Tuning Optional<String> user,
        Optional<Secret> password,
        Optional<String> table,
        List<String> tables,
        List<String> exclude,
        Optional<Template> query,
        List<String> columns,
        Optional<Template> select,
        Optional<Template> where,
        @Tuning List<String> keys,
        List<String> incremental,
        Optional<String> initialOffset,
        @Tuning @Default("5m") Duration window,
        @Tuning Optional<String> splitBy,
        @Tuning @Range(min = 1, max = 1024) Optional<Integer> splits,
        @Tuning @Default("4") @Range(min = 1, max = 256) int maxConnections,
        @Tuning @Range(min = 1) Optional<Long> rowsPerSecond,
        @Tuning @Default("auto") Origin read,
        List<Template> session,
        @Tuning List<String> fallbackUrls,
        boolean nullZeroDates,
        Optional<String> driver) {
    public SourceConfig {
        if ((table.isPresent() ? 1 : 0) + (tables.isEmpty() ? 0 : 1) + (query.isPresent() ? 1 : 0) != 1) {
            throw new IllegalArgumentException("give one of `table`, `tables` and `query`");
        }
        if (select.isPresent() && (query.isPresent() || !columns.isEmpty() || !incremental.isEmpty())) {
            throw new IllegalArgumentException("`select` goes with none of `query`, `columns` and `incremental`");
        }
        if (tables.isEmpty() && !exclude.isEmpty()) {
            throw new IllegalArgumentException("`exclude` leaves tables out of `tables`, which is not given");
        }
        if (incremental.isEmpty() && (initialOffset.isPresent() || Selection.usesOffset(query))) {
            throw new IllegalArgumentException(
                    "`initialOffset` and ${OFFSET} need `incremental`, which names their column");
        }
        if (!incremental.isEmpty() && (splitBy.isPresent() || splits.isPresent())) {
            throw new IllegalArgumentException("an incremental read takes no `splitBy` or `splits`");
        }
        if (read == Origin.SEGMENTS && (!incremental.isEmpty() || maxConnections < 2)) {
            throw new IllegalArgumentException(
                    "`read: segments` needs a `maxConnections` of 2 or more, and a read that is not incremental");
        }
    }

    /** Whether the user wants splits even where they can't share a snapshot. */
    boolean asksForSplits() {
        return splits.isPresent() ? splits.get() > 1 : splitBy.isPresent();
    }

    /** A connector that has no session yet. */
    Connector connector(Context context) {
        return new Connector(url, user, password, driver, context::drivers)
                .settingUp(session)
                .fallingBackOn(fallbackUrls);
    }

    /** Where Greenplum's rows come from. */
    public enum Origin {
        /** From the segments if a table is divided and they can be reached. */
        AUTO,
        COORDINATOR,
        SEGMENTS
    }
}
