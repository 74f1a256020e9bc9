package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.postgresql.PGConnection;

/** Makes the rows that a workload reads. They are generated in PostgreSQL, and copied from there to other origins. */
final class Fixtures {
    private static final int BATCH_SIZE = 10_000;

    private final Databases databases;
    private final Path directory;
    private final Map<String, String> checksums = new HashMap<>();

    Fixtures(Databases databases, Path directory) {
        this.databases = databases;
        this.directory = directory;
    }

    /** Call once a workload. */
    Job prepare(Workload workload, long rows) throws IOException, SQLException {
        Layout layout = workload.layout();
        String table = (layout.name() + "_" + rows).toLowerCase(Locale.ROOT);
        String checksum = checksums.computeIfAbsent(table, name -> generate(layout, name, rows));
        Path file = directory.resolve(table + ".csv");
        Database source = switch (workload.origin()) {
            case POSTGRESQL -> databases.postgresql();
            case MYSQL -> {
                copyToMysql(layout, table);
                yield databases.mysql();
            }
            case CSV -> {
                export(layout, table, file);
                yield databases.postgresql();
            }
        };
        return new Job(
                workload, rows, new Table(source, table), file, new Table(databases.target(), "loaded"), checksum);
    }

    /** Freezing spares the first reader the work of setting hint bits. */
    private String generate(Layout layout, String table, long rows) {
        Database database = databases.postgresql();
        database.execute(
                layout.create(table),
                layout.fill(table, rows),
                "ALTER TABLE " + table + " ADD PRIMARY KEY (id)",
                "VACUUM (FREEZE, ANALYZE) " + table,
                "CHECKPOINT");
        return Objects.requireNonNull(database.value(layout.checksum(table)));
    }

    private void export(Layout layout, String table, Path file) throws IOException, SQLException {
        try (Connection connection = databases.postgresql().connect();
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyOut(layout.exportCsv(table), out);
        }
    }

    private void copyToMysql(Layout layout, String table) throws SQLException {
        databases.mysql().execute(layout.createInMysql(table));
        try (Connection from = databases.postgresql().connect();
                Connection to = databases.mysql().connect();
                Statement query = from.createStatement();
                PreparedStatement insert = to.prepareStatement(layout.insert(table))) {
            from.setAutoCommit(false);
            to.setAutoCommit(false);
            query.setFetchSize(BATCH_SIZE);
            try (ResultSet rows = query.executeQuery("SELECT * FROM " + table + " ORDER BY id")) {
                copy(rows, insert);
            }
            to.commit();
        }
        // The export lock writes the table's dirty pages now rather than during a timed run.
        databases.mysql().execute("ANALYZE TABLE " + table, "FLUSH TABLES " + table + " FOR EXPORT", "UNLOCK TABLES");
    }

    /** Values travel as text, which no time zone can shift. */
    private static void copy(ResultSet rows, PreparedStatement insert) throws SQLException {
        int width = rows.getMetaData().getColumnCount();
        while (rows.next()) {
            for (int column = 1; column <= width; column++) {
                if (rows.getMetaData().getColumnType(column) == Types.BIT) {
                    insert.setBoolean(column, rows.getBoolean(column));
                } else {
                    insert.setString(column, rows.getString(column));
                }
            }
            insert.addBatch();
            if (rows.getRow() % BATCH_SIZE == 0) {
                insert.executeBatch();
            }
        }
        insert.executeBatch();
    }
}
