package io.stagecoach.jdbc.generic;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Catalog;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Asks the driver's {@link DatabaseMetaData}. */
final class MetadataCatalog implements Catalog {
    private final Session session;
    private final GenericDialect dialect;

    MetadataCatalog(Session session, GenericDialect dialect) {
        this.session = session;
        this.dialect = dialect;
    }

    @Override
    public Optional<Table> find(TableName wanted) throws SQLException {
        Connection connection = session.connection();
        DatabaseMetaData metadata = connection.getMetaData();
        String schema = wanted.schema().isEmpty() ? connection.getSchema() : wanted.schema();
        TableName name = new TableName(schema == null ? "" : schema, wanted.name());
        List<TableColumn> columns = new ArrayList<>();
        // The names are taken as patterns, which may match more.
        try (ResultSet rows = metadata.getColumns(connection.getCatalog(), schema, wanted.name(), "%")) {
            while (rows.next()) {
                if (name(rows).equals(name)) {
                    columns.add(column(rows));
                }
            }
        }
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Map<Integer, String> key = new TreeMap<>();
        try (ResultSet rows = metadata.getPrimaryKeys(connection.getCatalog(), schema, wanted.name())) {
            while (rows.next()) {
                String column = rows.getString("COLUMN_NAME");
                key.put(
                        rows.getInt("KEY_SEQ"),
                        columns.stream()
                                .map(TableColumn::name)
                                .filter(known -> known.equalsIgnoreCase(column))
                                .min(Comparator.comparing(known -> !known.equals(column)))
                                .orElse(column));
            }
        }
        Set<Table.Trait> traits = metadata.supportsTransactions() ? Set.of() : Set.of(Table.Trait.NON_TRANSACTIONAL);
        return Optional.of(new Table(name, columns, List.copyOf(key.values()), 0, traits));
    }

    private static TableName name(ResultSet row) throws SQLException {
        return new TableName(Objects.toString(row.getString("TABLE_SCHEM"), ""), row.getString("TABLE_NAME"));
    }

    private TableColumn column(ResultSet row) throws SQLException {
        String declared = row.getString("TYPE_NAME");
        boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        // JDBC does not tell of triggers, with which other databases often fill a column.
        boolean mayHaveDefault =
                row.getString("COLUMN_DEF") != null || (!nullable && !dialect.showsFilling(session, declared));
        return new TableColumn(
                row.getString("COLUMN_NAME"),
                declared.toLowerCase(Locale.ROOT),
                dialect.type(
                        row.getInt("DATA_TYPE"), declared, row.getInt("COLUMN_SIZE"), row.getInt("DECIMAL_DIGITS")),
                nullable,
                TableColumn.Filling.of(says(row, "IS_GENERATEDCOLUMN"), says(row, "IS_AUTOINCREMENT"), mayHaveDefault));
    }

    /** Drivers that were written for an older JDBC lack these columns. */
    private static boolean says(ResultSet row, String label) throws SQLException {
        ResultSetMetaData labels = row.getMetaData();
        for (int place = 1; place <= labels.getColumnCount(); place++) {
            if (label.equalsIgnoreCase(labels.getColumnLabel(place))) {
                return "YES".equals(row.getString(place));
            }
        }
        return false;
    }

    @Override
    public List<TableName> tables() throws SQLException {
        Connection connection = session.connection();
        String[] kinds = {"TABLE", "BASE TABLE", "VIEW"};
        return Session.all(
                connection.getMetaData().getTables(connection.getCatalog(), null, "%", kinds), MetadataCatalog::name);
    }

    @Override
    public Schema describe(Sql query) throws SQLException {
        try (PreparedStatement statement = session.prepare(query)) {
            ResultSetMetaData result = statement.getMetaData();
            List<Field> fields = new ArrayList<>();
            for (int place = 1; result != null && place <= result.getColumnCount(); place++) {
                Type type = dialect.type(result.getColumnType(place), result.getColumnTypeName(place), 0, 0);
                fields.add(Field.of(result.getColumnLabel(place), type));
            }
            return Catalog.ofResult(fields);
        }
    }

    @Override
    public String bytesType() throws SQLException {
        Map<Integer, String> names = new HashMap<>();
        try (ResultSet types = session.connection().getMetaData().getTypeInfo()) {
            while (types.next()) {
                String name = types.getString("TYPE_NAME");
                names.putIfAbsent(types.getInt("DATA_TYPE"), name);
            }
        }
        for (int code : new int[] {Types.BLOB, Types.LONGVARBINARY, Types.BINARY}) {
            if (names.containsKey(code)) {
                return names.get(code);
            }
        }
        throw new SQLException("the driver names no type for bytes");
    }
}
