package io.stagecoach.stage.hbase;

import io.stagecoach.testhbase.HBase;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.security.UserGroupInformation;

/** A table of a test's own in the shared HBase, and a plain client beside the stages. */
final class TestTable {
    static final byte[] FAMILY = Bytes.toBytes("cf");
    private static final AtomicInteger MADE = new AtomicInteger();
    private static Connection connection;

    final HBase server = HBase.shared();
    final TableName name = TableName.valueOf("t" + MADE.incrementAndGet());

    /** Names a table, which is not there yet. */
    TestTable() throws IOException {}

    static TestTable created(String... splitKeys) throws IOException {
        TestTable table = new TestTable();
        table.create(table.descriptor(), splitKeys);
        return table;
    }

    TableDescriptorBuilder descriptor() {
        return TableDescriptorBuilder.newBuilder(name).setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY));
    }

    void create(TableDescriptorBuilder descriptor, String... splitKeys) throws IOException {
        admin().createTable(descriptor.build(), Bytes.toByteArrays(splitKeys));
    }

    Connection connection() throws IOException {
        synchronized (TestTable.class) {
            if (connection == null) {
                Configuration settings = new Configuration(false);
                settings.set(HConstants.ZOOKEEPER_QUORUM, server.zookeeper());
                settings.setInt(HConstants.HBASE_CLIENT_PAUSE, 10);
                settings.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 100);
                settings.set("hbase.rpc.client.impl", "org.apache.hadoop.hbase.ipc.BlockingRpcClient");
                connection = ConnectionFactory.createConnection(
                        settings, User.create(UserGroupInformation.createRemoteUser("test")));
            }
            return connection;
        }
    }

    Admin admin() throws IOException {
        return connection().getAdmin();
    }

    Table table() throws IOException {
        return connection().getTable(name);
    }

    /** Puts rows with the keys k00, k01 and so on, and returns them as {@link #source} reads them. */
    List<Map<String, ?>> fill(int rows) throws IOException {
        List<Map<String, ?>> read = new ArrayList<>();
        List<Put> puts = new ArrayList<>();
        for (int number = 0; number < rows; number++) {
            String key = String.format(Locale.ROOT, "k%02d", number);
            puts.add(put(key, "v", "value " + number));
            read.add(Map.of("rowkey", key, "v", "value " + number));
        }
        table().put(puts);
        return read;
    }

    static Put put(String key, String qualifier, String value) {
        return new Put(Bytes.toBytesBinary(key))
                .addColumn(FAMILY, Bytes.toBytesBinary(qualifier), Bytes.toBytesBinary(value));
    }

    List<String> cells() throws IOException {
        return server.cells(name.getNameAsString());
    }

    StageTester target(String... key) {
        return at(StageTester.of(HBaseTarget.class)).option("rowKey", List.of(key));
    }

    StageTester source() {
        return at(StageTester.of(HBaseSource.class));
    }

    private StageTester at(StageTester stage) {
        return stage.option("zookeeper", server.zookeeper())
                .option("table", name)
                .option("family", "cf");
    }
}
