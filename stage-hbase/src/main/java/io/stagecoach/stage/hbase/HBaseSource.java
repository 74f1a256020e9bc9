package io.stagecoach.stage.hbase;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Default;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Tuning;
import io.stagecoach.formats.FieldType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/** Reads the latest cells of an HBase table, a region at a time. */
@Stage(name = "hbase-source")
public final class HBaseSource implements Source {
    /**
     * @param zookeeper ZooKeeper's host:port, several with commas; then HBase's node, unless it is /hbase
     * @param table the table to read, as name or namespace:name
     * @param family the column family to read, whose fields go by their qualifiers; by default all, as family:qualifier
     * @param rowKey the fields that the row key is divided into; by default one, rowkey
     * @param separator what stands between the parts of the key
     * @param columns the columns to read, or a map from fields to them; by default every cell
     * @param types the type of each field that is not text
     * @param encoding the form of the cells
     * @param keyEncoding the form of the key's parts
     * @param startKey the first key to read
     * @param stopKey the key before which to stop
     * @param user the name that HBase sees; by default this process's user
     * @param properties settings of the HBase client
     */
    public record Config(
            String zookeeper,
            String table,
            Optional<String> family,
            List<String> rowKey,
            @Default("_") String separator,
            Optional<Keys> columns,
            Map<String, FieldType> types,
            @Default("text") Encoding encoding,
            @Default("text") Encoding keyEncoding,
            Optional<String> startKey,
            Optional<String> stopKey,
            @Tuning Optional<String> user,
            @Tuning Map<String, String> properties)
            implements TableOptions {
        public Config {
            if (stopKey.isPresent() && !isBefore(bound(startKey), bound(stopKey))) {
                throw new IllegalArgumentException("`stopKey` must come after `startKey`");
            }
        }

        List<String> key() {
            return rowKey.isEmpty() ? List.of("rowkey") : rowKey;
        }
    }

    private record Open(Cluster cluster, RowDecoder decoder, Split split) {}

    private final Config config;
    private final Context context;
    private @Nullable Open open;
    private @Nullable ResultScanner scanner;

    static {
        Probes.run();
    }

    public HBaseSource(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    private TableName table() {
        return Cluster.tableName(config.table());
    }

    private static byte[] bound(Optional<String> key) {
        return Spelling.bytesOf(key.orElse(""));
    }

    /** An empty stop is the table's end. */
    private static boolean isBefore(byte[] key, byte[] stop) {
        return stop.length == 0 || Arrays.compareUnsigned(key, stop) < 0;
    }

    @Override
    public List<Dataset> describe() throws InterruptedException {
        RowDecoder decoder = new RowDecoder(config);
        Cluster.check(config, table(), decoder.families(), false);
        return List.of(new Dataset(table().getQualifierAsString(), decoder.schema()));
    }

    /** A split is a range of keys, which stays whole when its region splits, merges or moves. */
    @Override
    public List<Split> plan(Dataset dataset) {
        byte[] start = bound(config.startKey());
        byte[] stop = bound(config.stopKey());
        List<Split> splits = new ArrayList<>();
        for (byte[] boundary : Cluster.visit(config, table(), Cluster::startKeys)) {
            if (Arrays.compareUnsigned(start, boundary) < 0 && isBefore(boundary, stop)) {
                splits.add(split(start, boundary));
                start = boundary;
            }
        }
        splits.add(split(start, stop));
        return splits;
    }

    private static Split split(byte[] start, byte[] stop) {
        return new Split(
                "keys from \"" + Spelling.of(start) + "\"",
                Map.of("start", Spelling.of(start), "stop", Spelling.of(stop)));
    }

    @Override
    public void open(Dataset dataset, Split split) {
        RowDecoder decoder = new RowDecoder(config);
        try {
            open = new Open(Cluster.connect(config, table()), decoder, split);
        } catch (IOException e) {
            throw Failures.of(e, config, table());
        }
    }

    /** An offset is the last key that was read. */
    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        Open reading = Objects.requireNonNull(open);
        RowDecoder.Gathered rows = reading.decoder().gather();
        Result last = null;
        try {
            if (scanner == null) {
                scanner = scan(reading, offset);
            }
            while (!rows.isFull(batchSize)) {
                Result row = scanner.next();
                if (row == null) {
                    out.noMoreData();
                    break;
                }
                rows.add(row);
                last = row;
            }
        } catch (IOException e) {
            throw Failures.of(e, config, table());
        }
        if (last == null) {
            return offset;
        }
        out.add(rows.decode(context));
        return Offset.of(Spelling.of(last.getRow()));
    }

    private static ResultScanner scan(Open reading, Offset offset) throws IOException {
        Scan scan = new Scan()
                .withStartRow(Spelling.bytesOf(offset.asText(reading.split().get("start"))), offset.isStart())
                .withStopRow(Spelling.bytesOf(reading.split().get("stop")))
                .setCacheBlocks(false);
        return reading.cluster().table().getScanner(reading.decoder().narrow(scan));
    }

    @Override
    public void close() throws IOException {
        // Closing a scanner is a call, which may hang. The server lets it expire.
        if (scanner != null && !context.isCancelled()) {
            scanner.close();
        }
        if (open != null) {
            open.cluster().close();
        }
    }
}
