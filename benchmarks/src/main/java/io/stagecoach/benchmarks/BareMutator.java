package io.stagecoach.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;

/** What one would write by hand to load {@link HBaseLoad}'s file: a {@code BufferedMutator} with default settings. */
public final class BareMutator {
    private BareMutator() {}

    /** Takes the file, ZooKeeper's address, the table and the family. */
    public static void main(String[] arguments) throws IOException {
        Configuration settings = HBaseConfiguration.create();
        settings.set(HConstants.ZOOKEEPER_QUORUM, arguments[1]);
        byte[] family = Bytes.toBytes(arguments[3]);
        try (BufferedReader lines = Files.newBufferedReader(Path.of(arguments[0]));
                Connection connection = ConnectionFactory.createConnection(settings);
                BufferedMutator table = connection.getBufferedMutator(TableName.valueOf(arguments[2]))) {
            byte[][] qualifiers = Bytes.toByteArrays(lines.readLine().split(",", -1));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] values = line.split(",", -1);
                Put put = new Put(Bytes.toBytes(values[0] + "_" + values[1]));
                for (int column = 2; column < values.length; column++) {
                    put.addColumn(family, qualifiers[column], Bytes.toBytes(values[column]));
                }
                table.mutate(put);
            }
        }
    }
}
