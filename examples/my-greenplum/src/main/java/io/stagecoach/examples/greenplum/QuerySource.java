package io.stagecoach.examples.greenplum;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a query, once or incrementally. */
@Stage(name = "my-greenplum-source")
@SuppressWarnings("NullAway.Init")
public final class QuerySource implements Source {
    /**
     * @param url the database, as jdbc:postgresql://host:port/name
     * @param user the role to log in as
     * @param password the role's password
     * @param query a SELECT statement
     * @param incremental a column that is higher in each new row; a run then reads only the rows after the last run's
     */
    public record Config(
            String url, String user, Optional<Secret> password, String query, Optional<String> incremental) {}

    private final Config config;
    private Connection connection;
    private volatile PreparedStatement statement;
    /** Stands on the next row to emit, if a query is under way. */
    private @Nullable ResultSet rows;

    public QuerySource(Config config) {
        this.config = config;
    }

    @Override
    public boolean incremental() {
        return config.incremental().isPresent();
    }

    @Override
    public void open(Dataset dataset, Split split) throws Exception {
        connection = Greenplum.connect(config.url(), config.user(), config.password());
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws SQLException {
        ResultSet result = rows == null ? query(offset, batchSize) : rows;
        result.setFetchSize(batchSize);
        boolean more = rows != null || result.next();
        Offset reached = offset;
        for (int count = 0; more && count < batchSize; count++) {
            copy(result, out.add());
            reached = offsetOf(result);
            more = result.next();
        }
        rows = more ? result : null;
        if (!more) {
            statement.close();
            connection.commit();
            out.noMoreData();
        }
        // Reading can't resume between two rows that have the same value.
        return more && offsetOf(result).equals(reached) ? offset : reached;
    }

    private ResultSet query(Offset offset, int batchSize) throws SQLException {
        String sql = config.incremental()
                .map(Greenplum::quote)
                .map(column -> "select * from (" + config.query() + ") q"
                        + (offset.isStart() ? "" : " where " + column + " > ?") + " order by " + column)
                .orElse(config.query());
        System.out.println("Running " + sql);
        statement = connection.prepareStatement(sql);
        statement.setFetchSize(batchSize);
        if (!offset.isStart()) {
            statement.setObject(1, offset.asText(""), Types.OTHER);
        }
        return statement.executeQuery();
    }

    private Offset offsetOf(ResultSet result) throws SQLException {
        if (config.incremental().isEmpty()) {
            return Offset.START;
        }
        String value = result.getString(config.incremental().get());
        if (value == null) {
            throw new StageException("null-offset", "the incremental column holds a NULL").atOption("incremental");
        }
        return Offset.of(value);
    }

    private static void copy(ResultSet result, RowWriter row) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            Object value = switch (columns.getColumnTypeName(column)) {
                case "bool", "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> result.getObject(column);
                case "float4", "float8", "numeric", "bytea", "uuid" -> result.getObject(column);
                case "date" -> result.getObject(column, LocalDate.class);
                case "timestamp" -> result.getObject(column, LocalDateTime.class);
                case "timestamptz" -> result.getObject(column, OffsetDateTime.class);
                default -> result.getString(column);
            };
            row.set(columns.getColumnLabel(column), value);
        }
    }

    @Override
    public void cancel() throws SQLException {
        if (statement != null) {
            statement.cancel();
        }
    }

    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
