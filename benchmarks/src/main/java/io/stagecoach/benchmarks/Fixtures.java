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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.postgresql.PGConnection;

/** Makes the rows that a workload reads. They are generated in PostgreSQL, and copied from there to other origins. */
final class Fixtures {
    private static final int BATCH_SIZE = 10_000;
    private static final int SAMPLE_DIVISOR = 20;
    private static final String TARGET = "loaded";
    private static final String PRIMARY_KEY = ", PRIMARY KEY (id)";

    final Messages messages = new Messages();

    private final Databases databases;
    private final Path directory;
    private final Set<String> made = new HashSet<>();
    private final Map<String, String> checksums = new HashMap<>();

    Fixtures(Databases databases, Path directory) {
        this.databases = databases;
        this.directory = directory;
    }

    Job prepare(Workload workload, long scale, Tool.Input input) throws IOException, SQLException {
        long rows = workload.rows(scale);
        return switch (workload.goal()) {
            case SPEED, MEMORY, SDK -> load(workload, rows, input == Tool.Input.BINARY_FILE);
            case MESSAGES -> messages(workload, rows);
            case JOB -> dataxJob(workload, rows);
            case UPSERT -> upsert(workload, rows);
            case CHANGES ->
                changes(workload, input == Tool.Input.SAMPLE ? Math.max(1, rows / SAMPLE_DIVISOR) : rows, 5 * rows);
            case REFUSALS -> refusals(workload, rows, input == Tool.Input.CLEAN);
            case STEP -> step(workload, rows);
        };
    }

    private Job load(Workload workload, long rows, boolean binary) throws IOException, SQLException {
        Layout layout = workload.layout();
        String table = plainTable(layout, rows);
        Path file = directory.resolve(table + (binary ? ".bin" : ".csv"));
        if (binary || workload.origin() == Workload.Origin.CSV) {
            export(
                    databases.postgresql(),
                    binary ? "COPY " + table + " TO STDOUT WITH (FORMAT binary)" : layout.exportCsv(table),
                    file);
        }
        boolean fromMysql = workload.origin() == Workload.Origin.MYSQL;
        return new Job(
                workload,
                rows,
                new Table(fromMysql ? copyToMysql(layout, table) : databases.postgresql(), table),
                file,
                new Table(databases.target(), TARGET),
                List.of(layout.create(TARGET, ""), "CHECKPOINT"),
                expected(layout, table, 0));
    }

    private Job messages(Workload workload, long rows) throws IOException, SQLException {
        Job load = load(workload, rows, false);
        String table = load.source().name();
        export(
                databases.postgresql(),
                "COPY (SELECT row_to_json(whole) FROM " + table + " AS whole) TO STDOUT",
                load.file());
        messages.fill(table, load.file());
        String brokers = messages.broker().address();
        return new Job(workload, rows, load.source(), directory, load.target(), load.setUp(), load.expected(), brokers);
    }

    private Job dataxJob(Workload workload, long rows) throws IOException, SQLException {
        Job plain = load(workload, rows, false);
        if (!plain.hasTransformers()) {
            return plain;
        }
        String result = "(" + transformed(plain.source().name()) + ") AS result";
        return new Job(
                workload,
                rows,
                plain.source(),
                plain.file(),
                plain.target(),
                plain.setUp(),
                expected(workload.layout(), result, 0));
    }

    /** The query for what the chain of DataX transformers makes of a table. */
    static String transformed(String table) {
        return "SELECT id, customer_id, rpad(status, 10, '.') AS status, amount, ratio, ok, created_at, ship_date,"
                + " md5(substr(name, 3, 12)) AS name, overlay(note placing '****' from 5 for 8) AS note FROM "
                + table + " WHERE customer_id >= 1000";
    }

    /** Every other row is new, and the rest replace every fourth row of a table twice as large. */
    private Job upsert(Workload workload, long rows) {
        Layout layout = workload.layout();
        String table = "upserts_" + rows;
        String id = "CASE WHEN i % 2 = 0 THEN 2 * i ELSE " + 2 * rows + " + i END";
        generate(table, layout.create(table, ""), layout.fill(table, rows, id, 1, ""));
        return modification(workload, rows, table, 2 * rows, "true");
    }

    /** A quarter are inserts, half updates and a quarter deletes, in turn, each of another key. */
    private Job changes(Workload workload, long rows, long existing) {
        Layout layout = workload.layout();
        String table = "changes_" + rows;
        String id = "CASE WHEN i % 4 = 1 THEN " + existing + " + i ELSE " + existing / rows + " * i END";
        String operation = ", (ARRAY['D', 'I', 'U', 'U'])[1 + i % 4]";
        generate(table, layout.create(table, ", op text"), layout.fill(table, rows, id, 1, operation));
        return modification(workload, rows, table, existing, "op <> 'D'");
    }

    /** @param stays tells the source's rows that end up in the target */
    private Job modification(Workload workload, long rows, String table, long existing, String stays) {
        Layout layout = workload.layout();
        String initial = plainTable(layout, existing);
        if (databases.targetIsGreenplum() && made.add("Greenplum " + initial)) {
            databases.target().execute(layout.create(initial, ""), layout.fill(initial, existing, "i", 0, ""));
        }
        String result = "(SELECT * FROM %s AS old WHERE NOT EXISTS (SELECT 1 FROM %s AS new WHERE new.id = old.id)"
                        .formatted(initial, table)
                + " UNION ALL SELECT %s FROM %s WHERE %s) AS result".formatted(layout.names(), table, stays);
        return new Job(
                workload,
                rows,
                new Table(databases.postgresql(), table),
                directory,
                new Table(databases.target(), TARGET),
                List.of(
                        layout.create(TARGET, ""),
                        "INSERT INTO " + TARGET + " SELECT * FROM " + initial,
                        "ALTER TABLE " + TARGET + " ADD PRIMARY KEY (id)",
                        "VACUUM ANALYZE " + TARGET,
                        "CHECKPOINT"),
                expected(layout, result, 0));
    }

    /** Each hundredth row breaks the CHECK, or gives way to a second copy of an earlier row. */
    private Job refusals(Workload workload, long rows, boolean clean) throws SQLException {
        Layout layout = workload.layout();
        String plain = plainTable(layout, rows);
        String table = plain;
        if (workload.hasDuplicates() && !clean) {
            table = "duplicates_" + rows;
            String id = "CASE WHEN i % 100 = 0 THEN i - 50 ELSE i END";
            generate(table, layout.create(table, ""), layout.fill(table, rows, id, 0, ""));
        }
        String constraint = workload.hasDuplicates() ? PRIMARY_KEY : ", CHECK (id % 100 <> " + (clean ? -1 : 0) + ")";
        String result = clean ? plain : plain + " WHERE id % 100 <> 0";
        long refused = clean ? 0 : rows / 100;
        Table source = new Table(databases.postgresql(), table);
        if (!workload.intoMysql()) {
            return new Job(
                    workload,
                    rows,
                    source,
                    directory,
                    new Table(databases.target(), TARGET),
                    List.of(layout.create(TARGET, constraint), "CHECKPOINT"),
                    expected(layout, result, refused));
        }
        Database mysql = copyToMysql(layout, plain);
        return new Job(
                workload,
                rows,
                source,
                directory,
                new Table(mysql, TARGET),
                List.of(layout.createInMysql(TARGET, constraint)),
                new Job.Expected(
                        layout.checksumInMysql(TARGET), checksum(mysql, layout.checksumInMysql(result)), refused));
    }

    private Job step(Workload workload, long rows) {
        Step step = Step.valueOf(workload.name());
        String orders = plainTable(workload.layout(), rows);
        if (step.hasSide()) {
            generate(step.sideTable(orders), step.createSide(orders));
        }
        Database database = databases.postgresql();
        String result = Layout.checksum("whole.*", "(" + step.result(orders) + ") AS whole");
        return new Job(
                workload,
                rows,
                new Table(database, orders),
                directory,
                new Table(database, TARGET),
                step.createTarget(TARGET, orders),
                new Job.Expected(Layout.checksum(TARGET + ".*", TARGET), checksum(database, result), 0));
    }

    private Job.Expected expected(Layout layout, String rows, long errorRows) {
        return new Job.Expected(
                layout.checksum(TARGET), checksum(databases.postgresql(), layout.checksum(rows)), errorRows);
    }

    private String checksum(Database database, String query) {
        return checksums.computeIfAbsent(query, unused -> Objects.requireNonNull(database.value(query)));
    }

    /** The table whose keys run from 1 to {@code rows}. */
    String plainTable(Layout layout, long rows) {
        String table = (layout.name() + "_" + rows).toLowerCase(Locale.ROOT);
        generate(
                table,
                layout.create(table, ""),
                layout.fill(table, rows, "i", 0, ""),
                "ALTER TABLE " + table + " ADD PRIMARY KEY (id)");
        return table;
    }

    /** Freezing spares the first reader the work of setting hint bits. */
    void generate(String table, String... statements) {
        if (made.add(table)) {
            databases.postgresql().execute(statements);
            databases.postgresql().execute("VACUUM (FREEZE, ANALYZE) " + table, "CHECKPOINT");
        }
    }

    static void export(Database database, String copy, Path file) throws IOException, SQLException {
        try (Connection connection = database.connect();
                OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyOut(copy, out);
        }
    }

    Database copyToMysql(Layout layout, String table) throws SQLException {
        if (!made.add("MySQL " + table)) {
            return databases.mysql();
        }
        databases.mysql().execute(layout.createInMysql(table, PRIMARY_KEY));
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
        return databases.mysql();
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
