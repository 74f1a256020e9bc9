package io.stagecoach.stage.hbase;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import io.stagecoach.api.Tuning;
import io.stagecoach.formats.FieldType;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/** Puts and deletes rows in an HBase table, in order. */
@Stage(name = "hbase-target")
public final class HBaseTarget implements Target {
    private static final Duration NOTICEABLE = Duration.ofSeconds(30);

    /**
     * @param zookeeper ZooKeeper's host:port, several with commas; then HBase's node, unless it is /hbase
     * @param table the table to write, as name or namespace:name; ${table} stands for the source's table
     * @param family the column family of the fields that name no other
     * @param rowKey the fields that make the row key; by default the input's key
     * @param separator what stands between the parts of the key
     * @param columns a qualifier, or family:qualifier, for each field that is not to go by its own name
     * @param types the type to convert a field to before it is written
     * @param encoding the form of the cells
     * @param keyEncoding the form of the key's parts
     * @param create makes the table if it is missing
     * @param clockSkew how far the table's timestamps may be ahead of this machine's clock before the run refuses
     * @param user the name that HBase sees; by default this process's user
     * @param properties settings of the HBase client
     */
    public record Config(
            String zookeeper,
            String table,
            String family,
            List<String> rowKey,
            @Default("_") String separator,
            Map<String, String> columns,
            Map<String, FieldType> types,
            @Default("text") Encoding encoding,
            @Default("text") Encoding keyEncoding,
            @Tuning Optional<Create> create,
            @Tuning @Default("1d") Duration clockSkew,
            @Tuning Optional<String> user,
            @Tuning Map<String, String> properties)
            implements TableOptions {
        public Config {
            if (family.isEmpty() || family.contains(":")) {
                throw new IllegalArgumentException("`family` is one name, without a colon");
            }
        }
    }

    /** @param splitKeys the keys at which the new table's regions start, after the first */
    public record Create(List<String> splitKeys) {}

    private record Open(TableName table, RowEncoder encoder, TableWriter writer) {}

    private final Config config;
    private final Context context;
    private @Nullable Cluster cluster;
    private @Nullable Open open;

    static {
        Probes.run();
    }

    public HBaseTarget(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    private TableName tableOf(Load load) {
        return Cluster.tableName(
                config.table().replace("${table}", load.dataset().name()));
    }

    @Override
    public void check(Load load) throws InterruptedException {
        Set<String> families = new RowEncoder(config, load.dataset().schema()).families();
        Cluster.check(config, tableOf(load), families, config.create().isPresent());
    }

    @Override
    public Optional<String> destination(Load load) {
        return Optional.of(tableOf(load).getNameAsString());
    }

    @Override
    public String address(Load load) {
        return config.zookeeper();
    }

    @Override
    public Guarantee guarantee(Load load) {
        return Guarantee.IDEMPOTENT;
    }

    @Override
    public boolean isEmpty(Load load) {
        return !load.errorRows() && Cluster.visit(config, tableOf(load), Cluster::isEmptied);
    }

    @Override
    public void open(Load load) {
        TableName table = tableOf(load);
        RowEncoder encoder = new RowEncoder(config, load.dataset().schema());
        try {
            cluster = Cluster.connect(config, table);
            if (config.create().isPresent()) {
                cluster.create(encoder.families(), config.create().get().splitKeys());
            }
            open = new Open(table, encoder, new TableWriter(cluster, timestamps(cluster), context));
        } catch (IOException e) {
            throw Failures.of(e, config, table);
        }
    }

    private Timestamps timestamps(Cluster connected) throws IOException {
        long now = System.currentTimeMillis();
        try (Table table = connected.table()) {
            long latest = Timestamps.latestIn(table, now);
            Duration ahead = Duration.ofMillis(latest - System.currentTimeMillis());
            String finding = table.getName() + " has a cell or a delete with the timestamp " + latest + " ("
                    + Instant.ofEpochMilli(latest) + "), which is " + ahead.toSeconds()
                    + " s ahead of this machine's clock";
            if (ahead.compareTo(config.clockSkew()) > 0) {
                throw new StageException(
                                "clock-behind",
                                finding + " and could hide new rows. Set the clock, or raise `clockSkew` to write with"
                                        + " still later timestamps.")
                        .atOption("clockSkew");
            } else if (ahead.compareTo(NOTICEABLE) > 0) {
                context.logger().log(System.Logger.Level.WARNING, finding + ". New cells get later ones.");
            }
            // The last calls of the writer before, with two timestamps each, may still be on their way.
            return new Timestamps(
                    System::currentTimeMillis, latest < now ? latest : latest + 2L * TableWriter.CALLS_UNDER_WAY);
        }
    }

    @Override
    public void write(Batch batch) throws InterruptedException {
        Open writing = Objects.requireNonNull(open);
        try {
            writing.writer().write(writing.encoder().encode(batch, context));
        } catch (IOException e) {
            throw Failures.of(e, config, writing.table());
        }
    }

    @Override
    public void flush() throws InterruptedException {
        Open writing = Objects.requireNonNull(open);
        try {
            writing.writer().flush();
        } catch (IOException e) {
            throw Failures.of(e, config, writing.table());
        }
    }

    @Override
    public void close() throws IOException {
        if (cluster != null) {
            cluster.close();
        }
    }
}
