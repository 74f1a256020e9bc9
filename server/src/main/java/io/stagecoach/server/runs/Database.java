package io.stagecoach.server.runs;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** The server's SQLite file. Reading has a connection of its own, so that it never waits for a write to reach the disk. */
public final class Database implements AutoCloseable {
    private static final int FORMAT = 1;
    private static final int BUSY_MILLIS = 10_000;
    private static final List<String> TABLES = List.of(
            "create table runs (id integer primary key autoincrement, pipeline text not null, status text not null,"
                    + " started integer not null, stop_asked integer not null default 0, request text, run text not null)",
            "create index runs_by_pipeline on runs (pipeline, id)",
            "create index runs_by_start on runs (started)",
            "create table parts (run integer not null references runs on delete cascade, name text not null, json text not null,"
                    + " primary key (run, name))",
            "create table secret_options (type text not null, name text not null, primary key (type, name))",
            "create table salt (value text not null)",
            "insert into salt values (hex(randomblob(32)))",
            "pragma user_version = " + FORMAT);

    private final Path file;
    private final Connection writer;
    private final Connection reader;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** @throws IllegalStateException if the file is damaged, or is from a later release */
    public Database(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        config.setBusyTimeout(BUSY_MILLIS);
        config.enforceForeignKeys(true);
        // A finished run's parameters may have held a password.
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        try {
            writer = config.createConnection("jdbc:sqlite:" + file.toUri());
            reader = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw failure(file, e);
        }
        int format = query("pragma user_version", row -> row.getInt(1)).get(0);
        if (format > FORMAT) {
            close();
            throw new IllegalStateException(
                    file + " has format " + format + ", and this release reads " + FORMAT + ". Upgrade Stagecoach.");
        } else if (format == 0) {
            transaction(() -> TABLES.forEach(this::update));
        }
    }

    /** Random text that is the same for the life of the file. */
    public String salt() {
        return query("select value from salt", row -> row.getString(1)).get(0);
    }

    public Map<String, List<String>> secretOptions() {
        return query("select type, name from secret_options", row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    public void addSecretOption(String type, String name) {
        update("insert or ignore into secret_options values (?, ?)", type, name);
    }

    <T> List<T> query(String sql, RowReader<T> rows, @Nullable Object... values) {
        synchronized (reader) {
            try (PreparedStatement statement = prepare(reader, sql, values);
                    ResultSet result = statement.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (result.next()) {
                    all.add(rows.read(result));
                }
                return all;
            } catch (SQLException e) {
                throw failure(file, e);
            }
        }
    }

    synchronized void update(String sql, @Nullable Object... values) {
        try (PreparedStatement statement = prepare(writer, sql, values)) {
            statement.execute();
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    /** Makes the updates durable together, or not at all. */
    synchronized void transaction(Runnable updates) {
        update("begin immediate");
        try {
            updates.run();
            update("commit");
        } catch (RuntimeException | Error e) {
            try {
                update("rollback");
            } catch (IllegalStateException alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, @Nullable Object... values)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }

    private static IllegalStateException failure(Path file, SQLException cause) {
        return new IllegalStateException("Can't use the history in " + file + ": " + cause.getMessage(), cause);
    }

    @Override
    public synchronized void close() {
        synchronized (reader) {
            try (writer) {
                reader.close();
            } catch (SQLException e) {
                throw failure(file, e);
            }
        }
    }
}
