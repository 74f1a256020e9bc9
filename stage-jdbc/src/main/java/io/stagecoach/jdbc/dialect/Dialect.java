package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What differs from one kind of database to the next. Implementations are found by {@link ServiceLoader} and hold no
 * state.
 */
public interface Dialect {
    /** Rewrites another driver's URL for this dialect's driver; any other URL is returned as it is. */
    default String translate(String url) {
        return url;
    }

    boolean accepts(String url);

    /** Of the dialects that accept a URL and recognise its server, the highest is used. */
    default int priority() {
        return 0;
    }

    /** @param version what {@link Connecting#start} returned */
    default boolean recognises(String version) {
        return true;
    }

    Connecting connecting();

    Catalog catalog(Session session);

    Definitions definitions(Session session);

    Reading reading(Session session);

    SqlSyntax syntax(Session session) throws SQLException;

    /** The query, in a form whose rows keep their order when it is a subquery. It may roll the session back. */
    default Sql keepingOrder(Session session, Sql query) throws SQLException {
        return query;
    }

    /**
     * Starts to read a query's rows.
     *
     * @param schema what {@link Catalog} said of them
     */
    RowReader read(Session session, Sql query, Schema schema, Context context) throws SQLException;

    /** Prepares a query and binds its values. */
    @FunctionalInterface
    interface Preparer {
        PreparedStatement prepare(String query) throws SQLException;
    }

    /** As {@link #read}, for a query with parameters of any type. Its result should be small. */
    RowReader readBound(String query, Preparer preparer, Session session, Schema schema, Conversion conversion)
            throws SQLException;

    /** The values in a form in which they can be bound to either side of a comparison. */
    default Column comparable(Column values) {
        return values;
    }

    default KeyList keyList() {
        return KeyList.NONE;
    }

    /** Whether the server refused a query for one of the values that it was to compare. */
    default boolean cannotCompare(SQLException failure) {
        return refusal(failure).isPresent();
    }

    /** Whether a statement such as CREATE TABLE can be rolled back. */
    default boolean rollsBackDefinitions() {
        return false;
    }

    /** Rows that it {@link #takesAsTheyAre}, with further values in the same encoding; nothing if that can't be had. */
    default Optional<EncodedRows> extend(EncodedRows rows, Rows added) {
        return Optional.empty();
    }

    /** The fastest way to insert into the table. */
    default RowSink sink(Session session, Table table, Conversion conversion) throws SQLException {
        return statements(session, table, List.of(), conversion);
    }

    /** A way to insert that settles duplicates by any unique key, if the database has one. */
    default Optional<RowSink> sink(Session session, Table table, OnDuplicate onDuplicate) throws SQLException {
        return Optional.empty();
    }

    /**
     * A way for the segments to fetch the session's rows from this process, if the database has one.
     *
     * @param listen the address to serve them on
     * @param advertise the address that the segments are to use, if it is another
     */
    default Optional<BulkPath> gpfdist(Session session, String listen, Optional<String> advertise, Context context) {
        return Optional.empty();
    }

    /**
     * Applies rows of any operation in their order, one statement each.
     *
     * @param keys the columns by which a change finds its rows
     */
    StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException;

    /** A way to apply many rows by set-based statements, if the database, the table and the role allow one. */
    default Optional<Staging> staging(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException {
        return Optional.empty();
    }

    /** Whether a transaction that writes keeps all others from writing, to any table. */
    default boolean admitsOneWriter() {
        return false;
    }

    default Locks locks(Session session) {
        return new Locks() {};
    }

    /** Whether the sink can pass the rows on undecoded, each field to the column at its place. */
    default boolean takesAsTheyAre(EncodedRows rows, Table table, List<TableColumn> columns) {
        return false;
    }

    /** Converts a field's values for a column, and reports those that it can't hold. */
    Column fit(Column values, TableColumn column, Conversion conversion, Conversion.Failures failures);

    /** Whether trying again later may help. */
    default boolean isOutage(SQLException failure) {
        return failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || SqlStates.isIn(failure, SqlStates.CONNECTION, SqlStates.ROLLED_BACK);
    }

    /** Why the server refused a row; nothing if the failure is not a row's fault. */
    default Optional<Refusal> refusal(SQLException failure) {
        return SqlStates.isIn(failure, SqlStates.BAD_DATA, SqlStates.CONSTRAINT, SqlStates.USER_EXCEPTION)
                ? Optional.of(Refusal.of(reason(failure)))
                : Optional.empty();
    }

    /** The failure's message on one line, without the driver's additions. */
    default String reason(SQLException failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    /** Whether {@link #mark} releases a savepoint in the same round trip, so that it pays to leave that until then. */
    default boolean releasesLate() {
        return false;
    }

    /** @param spent whether the transaction's last mark is still to be released */
    default Savepoint mark(Session session, boolean spent) throws SQLException {
        return session.connection().setSavepoint();
    }

    default void release(Connection connection, Savepoint savepoint) throws SQLException {
        connection.releaseSavepoint(savepoint);
    }

    /** Bounds how long the current transaction waits for a lock, where the server would wait for ever. */
    default void limitLockWait(Session session, Duration limit) throws SQLException {}
}
