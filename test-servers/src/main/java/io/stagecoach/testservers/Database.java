package io.stagecoach.testservers;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database of the caller's own. {@link #execute}, {@link #rows} and {@link #value} each use a new auto-commit
 * connection, and throw {@link IllegalStateException} with the {@link SQLException} as its cause.
 */
public final class Database implements AutoCloseable {
    private final Address address;
    private final Runnable drop;

    Database(Address address, Runnable drop) {
        this.address = address;
        this.drop = drop;
    }

    /** The JDBC URL as users write it: no credentials, and {@code jdbc:mysql:} for MariaDB too. */
    public String url() {
        return address.url();
    }

    public String user() {
        return address.user();
    }

    public String password() {
        return address.password();
    }

    public String host() {
        return address.host();
    }

    public int port() {
        return address.port();
    }

    public String name() {
        return address.database();
    }

    /** Opens a connection, which the caller closes. */
    public Connection connect() throws SQLException {
        return address.connect();
    }

    /** Runs the statements in order, on one connection. */
    public void execute(String... sql) {
        address.use(connection -> {
            try (Statement statement = connection.createStatement()) {
                for (String text : sql) {
                    statement.execute(text);
                }
            }
        });
    }

    /** A query's rows as text, with null for NULL. */
    public List<List<@Nullable String>> rows(String sql) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        address.use(connection -> {
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(sql)) {
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable String> row = new ArrayList<>(width);
                    for (int column = 1; column <= width; column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row);
                }
            }
        });
        return rows;
    }

    /** The result of a query that gives exactly one row of one column, with null for NULL. */
    public @Nullable String value(String sql) {
        List<List<@Nullable String>> rows = rows(sql);
        if (rows.size() != 1 || rows.get(0).size() != 1) {
            throw new IllegalStateException("Expected one value from \"" + sql + "\" but got " + rows);
        }
        return rows.get(0).get(0);
    }

    /** Ends the database's open sessions and drops it. */
    @Override
    public void close() {
        drop.run();
    }
}
