package io.stagecoach.testhbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.zip.CRC32C;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hbase.util.JVMClusterUtil.RegionServerThread;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * The child JVM: ZooKeeper, a master and a region server on loopback, over the local file system. It takes a command a
 * line from {@link HBase}, ends each answer with an empty line, and removes its folder when its input ends.
 */
final class ChildCluster {
    private static final String SETTINGS = """
            hbase.master.port=0
            hbase.regionserver.port=0
            hbase.master.info.port=-1
            hbase.regionserver.info.port=-1
            hbase.master.hostname=localhost
            hbase.unsafe.regionserver.hostname=localhost
            hbase.master.ipc.address=127.0.0.1
            hbase.regionserver.ipc.address=127.0.0.1
            hbase.zookeeper.quorum=127.0.0.1
            hbase.unsafe.stream.capability.enforce=false
            hbase.wal.provider=filesystem
            fs.file.impl=org.apache.hadoop.fs.RawLocalFileSystem
            hbase.master.wait.on.regionservers.mintostart=1
            hbase.master.wait.on.regionservers.maxtostart=1
            hbase.regionserver.msginterval=200
            hbase.procedure.remote.dispatcher.delay.msec=10
            hbase.assignment.dispatch.wait.msec=10
            hbase.client.pause=20
            hbase.client.retries.number=50
            hbase.regionserver.handler.count=8
            hbase.shutdown.hook=false
            """;

    private final LocalHBaseCluster cluster;
    private final Connection connection;
    private final PrintStream answers;

    private ChildCluster(File folder, PrintStream answers) throws IOException, InterruptedException {
        this.answers = answers;
        // Lets a second region server register its metrics.
        DefaultMetricsSystem.setMiniClusterMode(true);
        Configuration settings = HBaseConfiguration.create();
        SETTINGS.lines().map(line -> line.split("=", 2)).forEach(pair -> settings.set(pair[0], pair[1]));
        settings.set("hbase.rootdir", new File(folder, "data").toURI().toString());
        settings.set("hbase.tmp.dir", new File(folder, "tmp").toString());
        int port = new MiniZooKeeperCluster(settings).startup(new File(folder, "zookeeper"));
        settings.setInt("hbase.zookeeper.property.clientPort", port);
        cluster = new LocalHBaseCluster(settings, 1, 1);
        cluster.startup();
        connection = ConnectionFactory.createConnection(settings);
        answers.println("127.0.0.1:" + port);
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // Standard error is the log that the parent quotes.
    public static void main(String[] arguments) {
        PrintStream answers = new PrintStream(System.out, false, UTF_8);
        System.setOut(System.err);
        File folder = new File(arguments[0]);
        try (BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            ChildCluster child = new ChildCluster(folder, answers);
            for (String command = child.next(commands); !command.isEmpty(); command = child.next(commands)) {
                child.obey(command.split(" ", -1));
            }
            FileUtil.fullyDelete(folder);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            e.printStackTrace();
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private String next(BufferedReader commands) throws IOException {
        answers.println();
        answers.flush();
        String command = commands.readLine();
        return command == null ? "" : command;
    }

    private void obey(String[] words) throws IOException, InterruptedException {
        switch (words[0]) {
            case "crash" -> {
                for (RegionServerThread server : cluster.getLiveRegionServers()) {
                    server.getRegionServer().abort("a test crashes it");
                    server.join();
                }
            }
            case "start" -> {
                RegionServerThread server = cluster.addRegionServer();
                server.start();
                server.waitForServerOnline();
                awaitRegions();
            }
            case "renew" -> renew(TableName.valueOf(words[1]), words[2]);
            case "cells", "checksum" -> scan(TableName.valueOf(words[1]), words[0].equals("cells"));
            default -> throw new IllegalArgumentException("There is no command " + words[0]);
        }
    }

    private void awaitRegions() throws IOException, InterruptedException {
        while (cluster.getActiveMaster().getServerManager().areDeadServersInProgress()) {
            Thread.sleep(20);
        }
    }

    private void renew(TableName table, String family) throws IOException {
        try (Admin admin = connection.getAdmin()) {
            if (admin.tableExists(table)) {
                admin.disableTable(table);
                admin.deleteTable(table);
            }
            admin.createTable(TableDescriptorBuilder.newBuilder(table)
                    .setColumnFamily(ColumnFamilyDescriptorBuilder.of(family))
                    .build());
        }
    }

    private void scan(TableName name, boolean listing) throws IOException {
        long rows = 0;
        CRC32C sum = new CRC32C();
        try (Table table = connection.getTable(name);
                ResultScanner scanner = table.getScanner(new Scan())) {
            for (Result row : scanner) {
                rows++;
                for (Cell cell : row.rawCells()) {
                    byte[][] parts = {
                        row.getRow(),
                        CellUtil.cloneFamily(cell),
                        CellUtil.cloneQualifier(cell),
                        CellUtil.cloneValue(cell)
                    };
                    for (byte[] part : parts) {
                        sum.update(part);
                        sum.update(part.length);
                    }
                    if (listing) {
                        answers.println(Bytes.toStringBinary(parts[0]) + " " + Bytes.toStringBinary(parts[1]) + ":"
                                + Bytes.toStringBinary(parts[2]) + "=" + Bytes.toStringBinary(parts[3]));
                    }
                }
            }
        }
        if (!listing) {
            answers.println(rows + " rows with the checksum " + sum.getValue());
        }
    }
}
