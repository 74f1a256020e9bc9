package io.stagecoach.jdbc;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Range;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.source.Cursor;
import io.stagecoach.jdbc.source.FullRead;
import io.stagecoach.jdbc.source.IncrementalRead;
import io.stagecoach.jdbc.source.Lease;
import io.stagecoach.jdbc.source.Planner;
import io.stagecoach.jdbc.source.Relation;
import io.stagecoach.jdbc.source.Route;
import io.stagecoach.jdbc.source.Selection;
import io.stagecoach.jdbc.source.SessionPool;
import io.stagecoach.jdbc.source.Slice;
import io.stagecoach.jdbc.source.SplitRead;
import io.stagecoach.jdbc.source.TableChoice;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads tables or a query from PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-source")
public class JdbcSource implements Source {
    /**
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
    public record Config(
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
        public Config {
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
        public boolean asksForSplits() {
            return splits.isPresent() ? splits.get() > 1 : splitBy.isPresent();
        }

        /** A connector that has no session yet. */
        public Connector connector(Context context) {
            return new Connector(url, user, password, driver, context::drivers)
                    .settingUp(session)
                    .fallingBackOn(fallbackUrls);
        }
    }

    /** Where Greenplum's rows come from. */
    public enum Origin {
        /** From the segments if a table is divided and they can be reached. */
        AUTO,
        COORDINATOR,
        SEGMENTS
    }

    private final Config config;
    private final Context context;
    private Map<String, Relation> relations = Map.of();
    /** The run instance's session, which the first lane takes over. */
    private volatile Connector connector;
    /** The pool that this instance made. */
    private @Nullable SessionPool pool;

    private volatile @Nullable Lease lease;
    private @Nullable SplitRead read;

    public JdbcSource(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector = config.connector(context);
    }

    @Override
    public final List<Dataset> describe() {
        Session session = connector.firstSession();
        try {
            relations = Relation.describe(session, config, context.conversion());
            Route.check(session, config, context);
            session.rollback();
        } catch (SQLException e) {
            throw session.failure("can't look the table up", config.tables().isEmpty() ? "table" : "tables", e);
        }
        List<Dataset> datasets = new ArrayList<>();
        for (Relation relation : relations.values()) {
            datasets.add(relation.dataset());
        }
        return datasets;
    }

    @Override
    public final boolean incremental() {
        return !config.incremental().isEmpty();
    }

    @Override
    public final boolean upserts(Dataset dataset) {
        return incremental() && cursor(dataset).repeatsHarmlessly();
    }

    @Override
    public final Offset changeOffset(Dataset dataset, Offset offset, Map<String, String> values) throws Exception {
        return incremental()
                ? cursor(dataset).change(offset, values)
                : Source.super.changeOffset(dataset, offset, values);
    }

    private Cursor cursor(Dataset dataset) {
        return new Cursor(config, dataset.schema(), context.conversion());
    }

    @Override
    public final void begin() throws SQLException {
        if (pool != null) {
            pool.close();
            connector = config.connector(context);
        }
        pool = new SessionPool(config, context, connector);
        pool.share();
        long rows = 0;
        for (Relation relation : relations.values()) {
            rows += relation.estimatedRows();
        }
        if (rows > 0 && config.where().isEmpty() && !incremental()) {
            context.expectRows(rows);
        }
    }

    @Override
    public final List<String> prerequisites(Dataset dataset) {
        return requireNonNull(relations.get(dataset.name())).parents();
    }

    @Override
    public final List<Split> plan(Dataset dataset) {
        List<Split> splits =
                new Planner(connector, config, context, requireNonNull(relations.get(dataset.name()))).plan();
        if (pool != null && !incremental()) {
            pool.expect(splits);
        }
        return splits;
    }

    @Override
    public final boolean hasNewDatasets() throws SQLException {
        return config.tables().stream().anyMatch(TableChoice::isPattern)
                && Relation.hasNewTables(requireNonNull(pool), config, relations.values());
    }

    @Override
    public final int spread() {
        return requireNonNull(pool).spread();
    }

    @Override
    public final void standIn() {
        pool = new SessionPool(config, context, connector);
        pool.standIn();
    }

    @Override
    public final void open(Dataset dataset, Split split) {
        SessionPool sessions = SessionPool.sharedWith(context).orElse(null);
        if (sessions == null) {
            sessions = new SessionPool(config, context, connector);
            pool = sessions;
        }
        Slice slice = Slice.of(split);
        Lease taken = new Lease(sessions, config, context, slice.table());
        lease = taken;
        read = incremental()
                ? new IncrementalRead(taken, slice, dataset.schema(), config, context)
                : new FullRead(taken, slice, dataset.schema(), context.conversion());
    }

    @Override
    public final Offset produce(Offset offset, int batchSize, BatchMaker out) {
        try {
            return requireNonNull(read).produce(offset, batchSize, out);
        } catch (SQLException e) {
            throw requireNonNull(lease).failure(e);
        }
    }

    @Override
    public final void cancel() throws SQLException {
        Lease taken = lease;
        if (taken == null) {
            connector.cancel();
        } else {
            taken.cancel();
        }
    }

    @Override
    public final void close() throws SQLException {
        try {
            if (lease != null) {
                lease.close();
            }
        } finally {
            if (pool == null) {
                connector.disconnect();
            } else {
                pool.close();
            }
        }
    }
}
