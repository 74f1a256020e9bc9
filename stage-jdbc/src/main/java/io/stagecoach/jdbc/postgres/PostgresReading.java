package io.stagecoach.jdbc.postgres;

import io.stagecoach.jdbc.dialect.Reading;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.List;

/** Reading from PostgreSQL. */
public class PostgresReading implements Reading {
    protected final Session session;

    public PostgresReading(Session session) {
        this.session = session;
    }

    /** What the {@code pg_class} row {@code c} of a base table meets. */
    protected String isBaseTable() throws SQLException {
        return "c.relkind IN ('r', 'p')";
    }

    @Override
    public final List<BaseTable> baseTables() throws SQLException {
        return session.query(
                Sql.of("SELECT n.nspname, c.relname, pg_catalog.pg_table_is_visible(c.oid) FROM pg_catalog.pg_class c"
                        + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE " + isBaseTable()
                        + " AND n.nspname !~ '^(pg_|information_schema$|gp_toolkit$)' ORDER BY 1, 2"),
                row -> new BaseTable(new TableName(row.getString(1), row.getString(2)), row.getBoolean(3)));
    }

    @Override
    public final List<Link> links(List<TableName> tables) throws SQLException {
        return session.query(
                Sql.of("SELECT cn.nspname, c.relname, pn.nspname, p.relname, l.inherits FROM"
                        + " (SELECT inhrelid, inhparent, true FROM pg_catalog.pg_inherits UNION ALL"
                        + " SELECT conrelid, confrelid, false FROM pg_catalog.pg_constraint WHERE contype = 'f')"
                        + " l (child, parent, inherits) JOIN pg_catalog.pg_class c ON c.oid = l.child"
                        + " JOIN pg_catalog.pg_namespace cn ON cn.oid = c.relnamespace"
                        + " JOIN pg_catalog.pg_class p ON p.oid = l.parent"
                        + " JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace ORDER BY 1, 2, 3, 4"),
                Link::of);
    }
}
