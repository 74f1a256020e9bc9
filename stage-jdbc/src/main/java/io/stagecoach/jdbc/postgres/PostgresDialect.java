package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.KeyList;
import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.SqlSyntax.Feature;
import io.stagecoach.jdbc.dialect.Staging;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.staging.Cluster;
import io.stagecoach.jdbc.staging.PostgresStaging;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PSQLSavepoint;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL, from version 9.4. */
public class PostgresDialect implements Dialect {
    private static final SqlSyntax SYNTAX =
            new SqlSyntax("\"", Set.of(Feature.NESTED_COMMENTS, Feature.DOLLAR_QUOTES, Feature.ESCAPED_VALUES));

    private static final String MARK = "stagecoach_mark";

    private static final String LOGIN_REJECTED = "08004";
    private static final String PROTOCOL_VIOLATION = "08P01";
    private static final String OUT_OF_RESOURCES = "53";

    private static final String SHUTDOWN = "57P0";
    private static final String IO_ERROR = "58030";
    private static final String RAISED = "P0001";

    @Override
    public final boolean accepts(String url) {
        return url.startsWith("jdbc:postgresql:");
    }

    @Override
    public Catalog catalog(Session session) {
        return new PostgresCatalog(session);
    }

    @Override
    public Definitions definitions(Session session) {
        return new PostgresDefinitions(session);
    }

    @Override
    public Reading reading(Session session) {
        return new PostgresReading(session);
    }

    @Override
    public final Connecting connecting() {
        return new PostgresConnecting();
    }

    @Override
    public final SqlSyntax syntax(Session session) {
        return SYNTAX;
    }

    @Override
    public final RowReader read(Session session, Sql query, Schema schema, Context context) throws SQLException {
        return new CopyReader(session, query, schema);
    }

    @Override
    public RowReader readBound(String query, Preparer preparer, Session session, Schema schema, Conversion conversion)
            throws SQLException {
        return new RecordReader(query, preparer, schema, session.syntax());
    }

    @Override
    public final KeyList keyList() {
        return KeyList.VALUES;
    }

    @Override
    public final boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public final RowSink sink(Session session, Table table, Conversion conversion) {
        return new CopySink(session, table, conversion);
    }

    @Override
    public StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion) {
        return new PostgresStatements(session, table, keys, conversion, true);
    }

    @Override
    public Optional<Staging> staging(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException {
        return PostgresStaging.of(session, table, keys, Cluster.NONE, conversion);
    }

    @Override
    public Locks locks(Session session) {
        return new PostgresLocks(session);
    }

    @Override
    public final boolean takesAsTheyAre(EncodedRows rows, Table table, List<TableColumn> columns) {
        return rows instanceof CopyRows copied
                && !columns.isEmpty()
                && !table.has(Table.Trait.INSERT_ONLY)
                && copied.fit(columns);
    }

    @Override
    public final Optional<EncodedRows> extend(EncodedRows rows, Rows added) {
        return rows instanceof CopyRows copied && added.columns().stream().allMatch(PostgresTypes::hasBinaryForm)
                ? Optional.of(copied.before(added))
                : Optional.empty();
    }

    @Override
    public final Column fit(Column values, TableColumn column, Conversion conversion, Conversion.Failures failures) {
        Column given =
                column.type().databaseName().endsWith("[]") ? TextValues.listsAsArrays(values, conversion) : values;
        Column converted = conversion.convert(given, column.type(), failures);
        PostgresLimits.check(converted, column, failures);
        return converted;
    }

    @Override
    public boolean isOutage(SQLException failure) {
        return !SqlStates.isIn(failure, LOGIN_REJECTED, PROTOCOL_VIOLATION)
                && (Dialect.super.isOutage(failure)
                        || SqlStates.isIn(failure, OUT_OF_RESOURCES, PostgresLocks.TIMEOUT, SHUTDOWN, IO_ERROR));
    }

    @Override
    public final Optional<Refusal> refusal(SQLException failure) {
        ServerErrorMessage error = serverError(failure);
        if (error == null
                || !(SqlStates.isIn(failure, SqlStates.BAD_DATA, SqlStates.CONSTRAINT, RAISED)
                        || "exec_stmt_raise".equals(error.getRoutine()))) {
            return Optional.empty();
        }
        Matcher place = Pattern.compile("(?m)^COPY .*?, line (\\d{1,18})(?:, column (.*?)(?:: \".*)?$)?")
                .matcher(String.valueOf(error.getWhere()));
        boolean placed = place.find();
        return Optional.of(new Refusal(
                reason(failure),
                error.getColumn() == null && placed ? place.group(2) : error.getColumn(),
                placed ? Long.parseLong(place.group(1)) - 1 : -1));
    }

    @Override
    public String reason(SQLException failure) {
        ServerErrorMessage error = serverError(failure);
        if (error == null) {
            // A batch's own message quotes its rows.
            return Dialect.super.reason(
                    failure instanceof BatchUpdateException && failure.getCause() instanceof SQLException own
                            ? own
                            : failure);
        }
        String detail = error.getDetail();
        return error.getMessage()
                + (detail == null || detail.startsWith("Failing row") ? "" : ". " + detail.replace('\n', ' '));
    }

    private static @Nullable ServerErrorMessage serverError(SQLException failure) {
        Throwable own = failure instanceof BatchUpdateException ? failure.getCause() : failure;
        return own instanceof PSQLException known ? known.getServerErrorMessage() : null;
    }

    @Override
    public final boolean releasesLate() {
        return true;
    }

    @Override
    public final Savepoint mark(Session session, boolean spent) throws SQLException {
        session.execute((spent ? "RELEASE " + MARK + "; " : "") + "SAVEPOINT " + MARK);
        return new PSQLSavepoint(MARK);
    }

    @Override
    public final void limitLockWait(Session session, Duration limit) throws SQLException {
        session.execute("SET LOCAL lock_timeout = " + limit.toMillis());
    }
}
