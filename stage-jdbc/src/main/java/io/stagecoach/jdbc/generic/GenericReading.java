package io.stagecoach.jdbc.generic;

import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reading through plain JDBC. */
final class GenericReading implements Reading {
    private final Session session;

    GenericReading(Session session) {
        this.session = session;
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
}
