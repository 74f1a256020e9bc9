package io.stagecoach.jdbc.generic;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.StandardReading;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reading through plain JDBC. */
final class GenericReading extends StandardReading {
    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d{0,17})(?:\\.\\d+)?");

    GenericReading(Session session) {
        super(session);
    }

    @Override
    public List<BaseTable> baseTables() throws SQLException {
        Connection connection = session.connection();
        String current = Objects.toString(connection.getSchema(), "");
        String[] kinds = {"TABLE", "BASE TABLE"};
        List<BaseTable> tables =
                Session.all(connection.getMetaData().getTables(connection.getCatalog(), null, "%", kinds), row -> {
                    TableName name = name(row, "TABLE");
                    return new BaseTable(name, name.schema().equals(current));
                });
        tables.removeIf(table -> table.name().schema().equalsIgnoreCase("information_schema"));
        return tables;
    }

    @Override
    public List<Link> links(List<TableName> tables) throws SQLException {
        Connection connection = session.connection();
        List<Link> links = new ArrayList<>();
        for (TableName table : tables) {
            String schema = table.schema().isEmpty() ? null : table.schema();
            links.addAll(Session.all(
                    connection.getMetaData().getImportedKeys(connection.getCatalog(), schema, table.name()),
                    row -> new Link(table, name(row, "PKTABLE"), false)));
        }
        return links;
    }

    private static TableName name(ResultSet row, String prefix) throws SQLException {
        return new TableName(Objects.toString(row.getString(prefix + "_SCHEM"), ""), row.getString(prefix + "_NAME"));
    }

    /** A column without a type holds numbers or text, and SQLite tells the two apart. */
    @Override
    public Sql value(Type type, String text, Conversion conversion) {
        if (type.kind() == Type.Kind.ANY && NUMBER.matcher(text).matches()) {
            return Sql.of("?", text.contains(".") ? (Object) Double.valueOf(text) : (Object) Long.valueOf(text));
        }
        Object value = requireNonNull(conversion.convert(text, type));
        return Sql.of("?", value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    }

    @Override
    public Sql oneRow(Sql sorted, long skipped) throws SQLException {
        return List.of("SQLite", "MySQL", "MariaDB").contains(product())
                ? super.oneRow(sorted, skipped)
                : sorted.then(Sql.of(" OFFSET " + skipped + " ROWS FETCH NEXT 1 ROWS ONLY"));
    }

    private String product() throws SQLException {
        return session.connection().getMetaData().getDatabaseProductName();
    }

    @Override
    public void begin() throws SQLException {
        session.rollback();
    }

    /** Elsewhere the stricter levels of isolation may lock every row that is read. */
    @Override
    public Snapshots snapshots() throws SQLException {
        return switch (product()) {
            case "SQLite" -> Snapshots.BLOCKING;
            case "H2" -> Snapshots.PRIVATE;
            default -> Snapshots.NONE;
        };
    }

    @Override
    public String beginSnapshot(String shared) throws SQLException {
        session.rollback();
        session.connection().setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
        return "";
    }

    @Override
    public void releaseLocks(@Nullable TableName only) {
        // These databases lock no single table for a reader.
    }
}
