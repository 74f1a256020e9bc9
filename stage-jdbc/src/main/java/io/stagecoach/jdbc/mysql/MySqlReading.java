package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reading from MySQL and MariaDB. */
final class MySqlReading implements Reading {
    private final Session session;

    MySqlReading(Session session) {
        this.session = session;
    }

    @Override
    public List<BaseTable> baseTables() throws SQLException {
        String current = session.connection().getCatalog();
        return session.query(
                Sql.of("SELECT table_schema, table_name FROM information_schema.tables"
                        + " WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND table_schema NOT IN"
                        + " ('mysql', 'sys', 'information_schema', 'performance_schema') ORDER BY 1, 2"),
                row -> new BaseTable(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getString(1).equals(current)));
    }

    @Override
    public List<Link> links(List<TableName> tables) throws SQLException {
        List<Link> links = new ArrayList<>();
        for (String schema : tables.stream().map(TableName::schema).distinct().toList()) {
            links.addAll(session.query(
                    Sql.of(
                            "SELECT table_schema, table_name, referenced_table_schema, referenced_table_name, FALSE"
                                    + " FROM information_schema.key_column_usage"
                                    + " WHERE table_schema = ? AND referenced_table_name IS NOT NULL ORDER BY 2, 3, 4",
                            schema),
                    Link::of));
        }
        return links;
    }
}
