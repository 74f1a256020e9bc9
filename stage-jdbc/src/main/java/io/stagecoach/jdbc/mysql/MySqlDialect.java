package io.stagecoach.jdbc.mysql;

import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.BitStrings;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Connecting;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Dialect;
import io.stagecoach.jdbc.dialect.KeyList;
import io.stagecoach.jdbc.dialect.Locks;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.RowReader;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.SqlStates;
import io.stagecoach.jdbc.dialect.SqlSyntax;
import io.stagecoach.jdbc.dialect.SqlSyntax.Feature;
import io.stagecoach.jdbc.dialect.StatementSink;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MySQL and MariaDB. */
public final class MySqlDialect implements Dialect {

    private static final int PACKET_TOO_LARGE = 1153;
    /** Disk or table full, too many connections, shutdown, lock timeout, killed connection, idle timeout, a table newer than the transaction. */
    private static final Set<Integer> OUTAGES = Set.of(1021, 1114, 1040, 1203, 1053, 1205, 1927, 4031, 1412);
    /** Bad rows that have no SQLSTATE of their own: truncated, no default, bad text, no partition, CHECK. */
    private static final Set<Integer> REFUSALS = Set.of(1265, 1364, 1366, 1526, 1644, 3819, 3988);

    /** What comes of text that a column's character set can't spell. */
    private static final Set<Integer> MIXED_COLLATIONS = Set.of(1267, 1270, 1271);

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:");
    }

    @Override
    public Connecting connecting() {
        return new MySqlConnecting();
    }

    @Override
    public Catalog catalog(Session session) {
        return new MySqlCatalog(session);
    }

    @Override
    public Definitions definitions(Session session) {
        return new MySqlDefinitions(session);
    }

    @Override
    public Reading reading(Session session) {
        return new MySqlReading(session);
    }

    @Override
    public SqlSyntax syntax(Session session) throws SQLException {
        String mode = session.query(Sql.of("SELECT @@sql_mode"), row -> row.getString(1))
                .get(0);
        Set<Feature> features = new HashSet<>(Set.of(Feature.HASH_COMMENTS));
        if (!mode.contains("NO_BACKSLASH_ESCAPES")) {
            features.add(Feature.BACKSLASH_ESCAPES);
        }
        if (!mode.contains("ANSI_QUOTES")) {
            features.add(Feature.DOUBLE_QUOTED_STRINGS);
        }
        return new SqlSyntax("`", features);
    }

    @Override
    public RowReader read(Session session, Sql query, Schema schema, Context context) throws SQLException {
        return new PacketReader(session.prepare(query), schema);
    }

    @Override
    public RowReader readBound(String query, Preparer preparer, Session session, Schema schema, Conversion conversion)
            throws SQLException {
        return new PacketReader(preparer.prepare(query), schema);
    }

    /** A bit field takes bytes, but is compared as a number. */
    @Override
    public Column comparable(Column values) {
        return BitStrings.meet(values, Type.DECIMAL);
    }

    @Override
    public KeyList keyList() {
        return KeyList.SELECTS;
    }

    @Override
    public boolean cannotCompare(SQLException failure) {
        return MIXED_COLLATIONS.contains(failure.getErrorCode())
                || refusal(failure).isPresent();
    }

    @Override
    public RowSink sink(Session session, Table table, Conversion conversion) throws SQLException {
        return new ManyRowInserts(session, table, OnDuplicate.REJECT);
    }

    @Override
    public Optional<RowSink> sink(Session session, Table table, OnDuplicate onDuplicate) throws SQLException {
        return Optional.of(new ManyRowInserts(session, table, onDuplicate));
    }

    @Override
    public StatementSink statements(Session session, Table table, List<String> keys, Conversion conversion)
            throws SQLException {
        return new MySqlSink(session, table, keys);
    }

    @Override
    public Locks locks(Session session) {
        return new MySqlLocks(session);
    }

    @Override
    public Column fit(Column values, TableColumn column, Conversion conversion, Conversion.Failures failures) {
        return MySqlLimits.fit(values, column, conversion, failures);
    }

    @Override
    public boolean isOutage(SQLException failure) {
        // The driver files every error that has no SQLSTATE of its own under "transient", so its classes say nothing.
        SQLException first = first(failure);
        return first.getErrorCode() != PACKET_TOO_LARGE
                && (OUTAGES.contains(first.getErrorCode())
                        || SqlStates.isIn(first, SqlStates.CONNECTION, SqlStates.ROLLED_BACK));
    }

    @Override
    public Optional<Refusal> refusal(SQLException failure) {
        SQLException first = first(failure);
        if (!REFUSALS.contains(first.getErrorCode())
                && Dialect.super.refusal(first).isEmpty()) {
            return Optional.empty();
        }
        // A row's number is that in the batch, which means nothing to the user.
        String reason = reason(first).replaceFirst(" at row \\d+$", "");
        Matcher column =
                Pattern.compile("(?i)column (?:'([^']+)'|`.*`\\.`([^`]+)`)").matcher(reason);
        return Optional.of(
                new Refusal(reason, column.find() ? column.group(column.group(1) == null ? 2 : 1) : null, -1));
    }

    @Override
    public String reason(SQLException failure) {
        return Dialect.super.reason(first(failure)).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    }

    /** The failure of a batch wraps that of its statement, twice if the connection was lost. */
    private static SQLException first(SQLException failure) {
        return failure instanceof BatchUpdateException && failure.getCause() instanceof SQLException cause
                ? first(cause)
                : failure;
    }
}
