package io.stagecoach.stage.hbase;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.RetriesExhaustedException;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.FirstKeyOnlyFilter;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hbase.thirdparty.com.google.common.base.Throwables;
import org.apache.hbase.thirdparty.com.google.common.util.concurrent.ThreadFactoryBuilder;
import org.jspecify.annotations.Nullable;

/** A connection to HBase, for one table. */
final class Cluster implements AutoCloseable {
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(11);

    /** Enough to ride out a region's move or split. A longer outage is the runtime's to wait for. */
    private static final int RETRIES = 8;

    private final TableName name;
    private final ExecutorService threads;
    private final Connection connection;

    /** Something to do with a connection. */
    interface Work<T> {
        T run(Cluster cluster) throws IOException;
    }

    private Cluster(TableOptions options, TableName name, int retries) throws IOException {
        this.name = name;
        Configuration settings = ClientSettings.of(options, retries);
        User user = User.create(
                UserGroupInformation.createRemoteUser(options.user().orElseGet(() -> System.getProperty("user.name"))));
        // The client's own pool would be waited for on closing, retries and all.
        threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
                .setDaemon(true)
                .setNameFormat("hbase-call-%d")
                .build());
        connection = ConnectionFactory.createConnection(settings, threads, user);
        // The client connects even if it could not read the id.
        if (connection.getClusterId() == null) {
            close();
            throw new IOException("ZooKeeper does not answer, or has no HBase under "
                    + settings.get(HConstants.ZOOKEEPER_ZNODE_PARENT));
        }
    }

    static Cluster connect(TableOptions options, TableName table) throws IOException {
        return new Cluster(options, table, RETRIES);
    }

    /** Does some work on a connection of its own, and turns a failure into the SDK's. */
    static <T> T visit(TableOptions options, TableName table, Work<T> work) {
        return visit(options, table, RETRIES, work);
    }

    private static <T> T visit(TableOptions options, TableName table, int retries, Work<T> work) {
        try (Cluster cluster = new Cluster(options, table, retries)) {
            return work.run(cluster);
        } catch (IOException e) {
            throw Failures.of(e, options, table);
        }
    }

    /**
     * Throws soon unless HBase answers and the table has the families. The client's own timeouts multiply with its
     * retries, so this keeps the time itself.
     */
    static void check(TableOptions options, TableName table, Set<String> families, boolean mayBeMissing)
            throws InterruptedException {
        FutureTask<Boolean> contact =
                new FutureTask<>(() -> visit(options, table, 2, cluster -> cluster.inspect(families, mayBeMissing)));
        Thread thread = new Thread(contact, "hbase-first-contact");
        thread.setDaemon(true);
        thread.start();
        try {
            contact.get(FIRST_CONTACT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw unreachable(
                    "HBase at " + options.zookeeper() + " did not answer within " + FIRST_CONTACT.toSeconds() + " s",
                    e);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            if (cause instanceof RetryableException outage) {
                throw unreachable(String.valueOf(outage.getMessage()), outage.getCause());
            }
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        } finally {
            contact.cancel(true);
        }
    }

    private static StageException unreachable(String message, @Nullable Throwable cause) {
        return new StageException("unreachable", message + ".", new RetryableException(message, cause))
                .atOption("zookeeper");
    }

    private boolean inspect(Set<String> families, boolean mayBeMissing) throws IOException {
        if (!exists()) {
            if (mayBeMissing) {
                return false;
            }
            throw new TableNotFoundException(name);
        }
        try {
            requireFamilies(families);
        } catch (RetriesExhaustedException away) {
            // HBase has answered, so the run waits for this region, and asks again then.
            Failures.throwDenial(away);
        }
        return true;
    }

    /** Asks a region, because reading the table's descriptor takes an administrator's rights. */
    void requireFamilies(Set<String> families) throws IOException {
        try (Table table = table()) {
            for (String family : families) {
                try {
                    table.exists(new Get(new byte[1]).addFamily(Spelling.bytesOf(family)));
                } catch (NoSuchColumnFamilyException e) {
                    throw new StageException(
                                    "family-missing",
                                    "the table " + name + " has no column family \"" + family + "\".",
                                    e)
                            .atOption("family");
                }
            }
        }
    }

    static TableName tableName(String written) {
        try {
            return TableName.valueOf(written);
        } catch (IllegalArgumentException e) {
            throw new StageException(
                            "bad-table",
                            "\"" + written + "\" is no name of an HBase table. Write name or namespace:name, with"
                                    + " letters, digits, _, - and dots.",
                            e)
                    .atOption("table");
        }
    }

    boolean exists() throws IOException {
        try (Admin admin = connection.getAdmin()) {
            return admin.tableExists(name);
        }
    }

    /** Makes the table, unless it is there. */
    void create(Set<String> families, List<String> splitKeys) throws IOException {
        if (exists()) {
            return;
        }
        try (Admin admin = connection.getAdmin()) {
            TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
            families.forEach(
                    family -> table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(Spelling.bytesOf(family))));
            admin.createTable(
                    table.build(), splitKeys.stream().map(Spelling::bytesOf).toArray(byte[][]::new));
        } catch (TableExistsException e) {
            // Another run was quicker.
        } catch (IllegalArgumentException e) {
            throw new StageException("bad-table", "the table " + name + " can't be made: " + e.getMessage(), e)
                    .atOption("create");
        }
    }

    /** Whether the table has no rows, and is known not to expire them. */
    boolean isEmptied() throws IOException {
        if (!exists()) {
            return true;
        }
        try (Table table = table();
                ResultScanner rows = table.getScanner(
                        new Scan().setFilter(new FirstKeyOnlyFilter()).setLimit(1))) {
            return rows.next() == null
                    && Arrays.stream(table.getDescriptor().getColumnFamilies())
                            .allMatch(family -> family.getTimeToLive() == HConstants.FOREVER);
        } catch (AccessDeniedException e) {
            return false;
        }
    }

    /** The first key of each region, in order. */
    byte[][] startKeys() throws IOException {
        try (RegionLocator regions = connection.getRegionLocator(name)) {
            return regions.getStartKeys();
        }
    }

    Table table() throws IOException {
        return connection.getTable(name);
    }

    /** Starts a call, which ends when HBase has made all the mutations durable, in whatever order. */
    Future<?> apply(List<Mutation> mutations) {
        return threads.submit(() -> {
            try (Table table = table()) {
                table.batch(mutations, new Object[mutations.size()]);
                return null;
            }
        });
    }

    /** The size of the largest cell that the client sends. */
    int maxCellBytes() {
        int limit = connection.getConfiguration().getInt("hbase.client.keyvalue.maxsize", 10 << 20);
        return limit > 0 ? limit : Integer.MAX_VALUE;
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        connection.close();
    }
}
