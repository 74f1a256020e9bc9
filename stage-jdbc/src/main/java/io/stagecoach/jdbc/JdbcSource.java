package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.source.TableChoice;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads a table or a query from PostgreSQL, Greenplum, MySQL, MariaDB or any database whose driver is installed. */
@Stage(name = "jdbc-source")
public class JdbcSource implements Source {
    /**
     * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
     * @param user the role to connect as
     * @param password its password
     * @param table the table or view to read, as {@code name} or {@code schema.name}
     * @param tables several tables, by name or by a pattern such as {@code *}, {@code sales.*} or {@code order_*}
     * @param query a query to read in place of a table
     * @param columns the columns to read, in this order; by default all
     * @param where a condition in SQL that the rows must meet
     * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
     */
    public record Config(
            String url,
            @Tuning Optional<String> user,
            Optional<Secret> password,
            Optional<String> table,
            List<String> tables,
            Optional<Template> query,
            List<String> columns,
            Optional<Template> where,
            Optional<String> driver) {
        public Config {
            if ((table.isPresent() ? 1 : 0) + (tables.isEmpty() ? 0 : 1) + (query.isPresent() ? 1 : 0) != 1) {
                throw new IllegalArgumentException("give one of `table`, `tables` and `query`");
            }
        }
    }

    private static final String SCHEMA = "schema";
    private static final String KEY = "key";

    private final Config config;
    private final Context context;
    private final Connector connector;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private Dataset dataset = Dataset.UNKNOWN;
    private Split split = Split.WHOLE;
    private @Nullable RowReader reader;
    private boolean finished;

    public JdbcSource(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector =
                new Connector(config.url(), config.user(), config.password(), config.driver(), context::drivers);
    }

    @Override
    public final List<Dataset> describe() throws SQLException {
        Session session = connector.firstSession();
        try {
            Selection selection = new Selection(session, config);
            if (config.query().isPresent()) {
                return List.of(new Dataset("", selection.describeQuery()));
            }
            if (config.table().isPresent()) {
                Table table = TableFinder.find(session, config.table().get(), "");
                tables.put(table.name().name(), table);
            } else {
                tables.putAll(TableChoice.find(session, config.tables()));
            }
            List<Dataset> datasets = new ArrayList<>();
            for (Map.Entry<String, Table> table : tables.entrySet()) {
                datasets.add(new Dataset(table.getKey(), selection.describe(table.getValue())));
            }
            return datasets;
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        } finally {
            connector.disconnect();
        }
    }

    @Override
    public final void begin() {
        long rows = 0;
        for (Table table : tables.values()) {
            rows += Math.max(table.estimatedRows(), 0);
        }
        if (rows > 0 && config.where().isEmpty()) {
            context.expectRows(rows);
        }
    }

    @Override
    public final List<Split> plan(Dataset planned) {
        Table table = tables.get(planned.name());
        if (table == null) {
            return List.of(Split.WHOLE);
        }
        Map<String, String> values = new HashMap<>(
                Map.of(SCHEMA, table.name().schema(), "table", table.name().name()));
        Schema schema = planned.schema();
        if (context.commitsAsItGoes() && schema.key().size() == 1) {
            Field key = schema.field(schema.indexOf(schema.key().get(0)));
            if (key.type().kind() == Type.Kind.INTEGER && !key.nullable()) {
                values.put(KEY, key.name());
            }
        }
        return List.of(new Split("", values));
    }

    @Override
    public final void open(Dataset opened, Split part) {
        dataset = opened;
        split = part;
    }

    @Override
    public final Offset produce(Offset offset, int batchSize, BatchMaker out) {
        Session session = connector.session();
        Batch batch;
        try {
            if (reader == null) {
                reader = session.dialect().read(session, query(session, offset), dataset.schema(), context);
            }
            batch = reader.read(batchSize);
            if (batch == null) {
                finished = true;
                // The read's locks must not outlast it: the target's `after` may need them.
                connector.disconnect();
                out.noMoreData();
                return offset;
            }
        } catch (SQLException e) {
            throw session.failure("can't read " + (dataset.name().isEmpty() ? "the query" : dataset.name()), null, e);
        }
        out.add(batch);
        String key = split.values().get(KEY);
        return key == null
                ? offset
                : advance(offset, batch.column(batch.schema().indexOf(key)));
    }

    /** The last of the keys. Resuming after it would lose or repeat rows unless they rise. */
    private Offset advance(Offset offset, Column keys) {
        long last = offset.asLong(Long.MIN_VALUE);
        for (int row = 0; row < keys.size(); row++) {
            if (keys.packed(row) <= last && !(row == 0 && offset.isStart())) {
                throw new StageException(
                        "key-out-of-order",
                        "the key of " + dataset.name() + " does not rise after " + last + ", so the read can't be"
                                + " resumed along it. Run without `commitEvery`.");
            }
            last = keys.packed(row);
        }
        return Offset.of(last);
    }

    private Sql query(Session session, Offset offset) throws SQLException {
        Selection selection = new Selection(session, config);
        if (config.query().isPresent()) {
            return selection.query(null, dataset.schema());
        }
        TableName table = new TableName(split.get(SCHEMA), split.get("table"));
        String key = split.values().get(KEY);
        OptionalLong after = offset.isStart() ? OptionalLong.empty() : OptionalLong.of(offset.asLong(0));
        return key == null
                ? selection.query(table, dataset.schema())
                : selection.queryAlong(table, dataset.schema(), key, after);
    }

    @Override
    public final void cancel() throws SQLException {
        connector.cancel();
    }

    @Override
    public final void close() throws SQLException {
        try {
            if (reader != null && !finished) {
                connector.cancel();
            }
        } finally {
            connector.disconnect();
        }
    }
}
