package io.stagecoach.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What one would write by hand to apply changes: a JDBC batch of single-row statements for each operation, in one
 * transaction. No two changes have the same key, so it need not keep their order.
 */
public final class JdbcBatch implements Tool {
    private static final int BATCH_SIZE = 1000;

    JdbcBatch() {}

    @Override
    public String id() {
        return "jdbc-batch";
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return Optional.empty();
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return workload == Workload.CHANGES;
    }

    @Override
    public Input input() {
        return Input.SAMPLE;
    }

    @Override
    public Command prepare(Job job, Path directory) {
        return command(JdbcBatch.class, job);
    }

    /** Runs a class of this module with the names of the source and the target table, and the job's brokers. */
    static Command command(Class<?> program, Job job) {
        return Command.of(
                        Installations.java(),
                        "-XX:+UseSerialGC",
                        "-classpath",
                        System.getProperty("java.class.path"),
                        program.getName(),
                        job.source().name(),
                        job.target().name(),
                        job.brokers())
                .with(Map.of(
                        "SOURCE_URL", job.source().database().url(),
                        "SOURCE_USER", job.source().database().user(),
                        "SOURCE_PASSWORD", job.source().database().password(),
                        "TARGET_URL", job.target().database().url(),
                        "TARGET_USER", job.target().database().user(),
                        "TARGET_PASSWORD", job.target().database().password()));
    }

    /** Takes the names of the source and the target table. */
    public static void main(String[] tables) throws SQLException {
        List<Layout.Column> columns = Layout.ORDERS.columns();
        String assignments =
                columns.stream().skip(1).map(column -> column.name() + " = ?").collect(Collectors.joining(", "));
        try (Connection source = connect("SOURCE", "");
                Connection target = connect("TARGET", "");
                Statement query = source.createStatement();
                PreparedStatement insert = target.prepareStatement(Layout.ORDERS.insert(tables[1]));
                PreparedStatement update =
                        target.prepareStatement("UPDATE " + tables[1] + " SET " + assignments + " WHERE id = ?");
                PreparedStatement delete = target.prepareStatement("DELETE FROM " + tables[1] + " WHERE id = ?");
                ResultSet rows = query.executeQuery("SELECT * FROM " + tables[0])) {
            target.setAutoCommit(false);
            while (rows.next()) {
                switch (rows.getString("op")) {
                    case "I" -> add(insert, rows, columns.size(), 0);
                    case "U" -> add(update, rows, columns.size(), 1);
                    default -> add(delete, rows, 1, 0);
                }
                if (rows.getRow() % BATCH_SIZE == 0 || rows.isLast()) {
                    insert.executeBatch();
                    update.executeBatch();
                    delete.executeBatch();
                }
            }
            target.commit();
        }
    }

    /** Binds the row's first columns, starting after those that are skipped and ending with them. */
    private static void add(PreparedStatement statement, ResultSet row, int columns, int skipped) throws SQLException {
        for (int parameter = 0; parameter < columns; parameter++) {
            int column = (parameter + skipped) % columns + 1;
            Object value = row.getObject(column);
            if (value == null) {
                // An untyped NULL would have the driver prepare the statement anew.
                statement.setNull(parameter + 1, row.getMetaData().getColumnType(column));
            } else {
                statement.setObject(parameter + 1, value);
            }
        }
        statement.addBatch();
    }

    static Connection connect(String side, String settings) throws SQLException {
        return DriverManager.getConnection(
                System.getenv(side + "_URL") + settings,
                System.getenv(side + "_USER"),
                System.getenv(side + "_PASSWORD"));
    }
}
