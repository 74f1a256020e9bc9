package io.stagecoach.jdbc.source;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads tables or a query from PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-source")
public class JdbcSource implements Source {

    private final SourceConfig config;
    private final Context context;
    private Map<String, Relation> relations = Map.of();
    /** The run instance's session, which the first lane takes over. */
    private volatile Connector connector;
    /** The pool that this instance made. */
    private @Nullable SessionPool pool;

    private volatile @Nullable Lease lease;
    private @Nullable SplitRead read;

    public JdbcSource(SourceConfig config, Context context) {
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
