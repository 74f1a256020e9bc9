package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connection and its dialect. It is always in a transaction. Only {@link #cancel} may come from another thread. */
public final class Session implements AutoCloseable {
    private final Connection connection;
    private final Dialect dialect;
    private final Login login;
    private final Marks marks = new Marks(this);
    private final Map<String, List<String>> constants = new HashMap<>();
    private volatile @Nullable Statement running;
    private @Nullable SqlSyntax syntax;
    private @Nullable BulkPath bulkPath;
    private @Nullable Closeable companion;
    private String setUp = "";

    private boolean committing;
    private boolean cancelled;

    /** Makes something of a result's current row. */
    @FunctionalInterface
    public interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    public Session(Connection connection, Dialect dialect, Login login) {
        this.connection = connection;
        this.dialect = dialect;
        this.login = login;
    }

    public Connection connection() {
        return connection;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Marks marks() {
        return marks;
    }

    public Catalog catalog() {
        return dialect.catalog(this);
    }

    public SqlSyntax syntax() throws SQLException {
        if (syntax == null) {
            syntax = dialect.syntax(this);
        }
        return syntax;
    }

    /** The fastest way to insert into the table, or the one that was asked for. */
    public RowSink sink(Table table, Conversion conversion) throws SQLException {
        return bulkPath == null ? dialect.sink(this, table, conversion) : bulkPath.sink(table, conversion);
    }

    /** Has each {@link #sink} take a path, which ends with the session. */
    public void loadThrough(BulkPath path) {
        bulkPath = path;
        closeWith(path);
    }

    /** Names what must not outlive the session, in place of what was named before. */
    public void closeWith(Closeable other) {
        companion = other;
    }

    /** Runs a statement of the user's, which may change how the server reads SQL. */
    public void setUp(Sql statement) throws SQLException {
        execute(statement);
        syntax = null;
        setUp += statement.text().toLowerCase(Locale.ROOT) + "\n";
    }

    /** Whether such a statement has named a setting, which is given in lower case. */
    public boolean wasSetUpWith(String setting) {
        return setUp.contains(setting);
    }

    /** The server's URL, without credentials. */
    public String url() {
        return login.publicUrl();
    }

    public void execute(String sql) throws SQLException {
        update(sql);
    }

    /** Runs a statement, and returns how many rows it changed. */
    public int update(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    public void execute(Sql sql) throws SQLException {
        if (sql.values().isEmpty()) {
            execute(sql.text());
            return;
        }
        try (PreparedStatement statement = prepare(sql)) {
            statement.execute();
        }
    }

    /** The rows of a query whose result is small. */
    public <T> List<T> query(Sql sql, RowMapper<T> mapper) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            return all(statement.executeQuery(), mapper);
        }
    }

    /** As above, for a query in which a question mark is no parameter. */
    public <T> List<T> query(String sql, RowMapper<T> mapper) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            return all(statement.executeQuery(sql), mapper);
        }
    }

    /** The first column of a query whose answer stays the same for the whole session, and is asked for once. */
    public List<String> constants(String query) throws SQLException {
        List<String> answer = constants.get(query);
        if (answer == null) {
            answer = List.copyOf(query(query, row -> row.getString(1)));
            constants.put(query, answer);
        }
        return answer;
    }

    /** Reads a result to its end, and closes it. */
    public static <T> List<T> all(ResultSet result, RowMapper<T> mapper) throws SQLException {
        try (result) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(mapper.map(result));
            }
            return rows;
        }
    }

    /** A statement with its values bound. It is the one that {@link #cancel} stops, until the next is made. */
    public PreparedStatement prepare(Sql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        running = statement;
        for (int index = 0; index < sql.values().size(); index++) {
            statement.setObject(index + 1, sql.values().get(index));
        }
        return statement;
    }

    /** Commits, and is not cancelled meanwhile, since that would leave the outcome in doubt. */
    public void commit() throws SQLException {
        commitAfter(List.of());
    }

    /** As {@link #commit}, after statements that may commit by themselves. */
    public void commitAfter(List<String> statements) throws SQLException {
        setCommitting(true);
        try {
            for (String statement : statements) {
                execute(statement);
            }
            marks.transactionEnds();
            connection.commit();
        } finally {
            setCommitting(false);
        }
    }

    /** Fails if the session has been cancelled, and otherwise ignores a cancel until the next commit has ended. */
    public synchronized void resolveToCommit() throws SQLException {
        if (cancelled) {
            throw new SQLException("the session was cancelled");
        }
        committing = true;
    }

    private synchronized void setCommitting(boolean now) {
        committing = now;
    }

    public void rollback() throws SQLException {
        marks.transactionEnds();
        connection.rollback();
    }

    /** Stops the statement that is running. The session is then good only for closing. */
    public synchronized void cancel() throws SQLException {
        if (!committing) {
            cancelled = true;
            dialect.connecting().cancel(connection, running);
        }
    }

    public synchronized boolean isCancelled() {
        return cancelled;
    }

    /**
     * The exception that tells the runtime what a failure means: an outage, or something for the user to mend.
     *
     * @param what what could not be done, such as {@code can't write to orders}
     * @param option the option to blame, if it is no outage
     */
    public RuntimeException failure(String what, @Nullable String option, SQLException cause) {
        String message = what + ": " + dialect.reason(cause);
        if (dialect.isOutage(cause)) {
            return new RetryableException(message, cause);
        }
        StageException failure = new StageException("database-error", message, cause);
        return option == null ? failure : failure.atOption(option);
    }

    /** Why the server refused a row. A failure that is no row's fault is thrown again. */
    public Refusal refusal(SQLException failure) throws SQLException {
        return dialect.refusal(failure)
                .filter(any -> !dialect.isOutage(failure))
                .orElseThrow(() -> failure);
    }

    /** Closes the connection, which drops whatever was not committed. */
    @Override
    public void close() throws SQLException {
        try (connection) {
            if (companion != null) {
                companion.close();
            }
            // Some drivers commit when they close. The bundled ones don't, and may be in the middle of a stream.
            if (!dialect.connecting().bundlesDriver() && !connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (IOException e) {
            throw new SQLException(e);
        }
    }
}
