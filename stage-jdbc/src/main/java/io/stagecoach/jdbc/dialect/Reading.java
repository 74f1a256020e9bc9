package io.stagecoach.jdbc.dialect;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What a source needs to know of one session's database, beyond its {@link Catalog}. */
public interface Reading {
    /**
     * A table that stores rows of its own.
     *
     * @param nearby whether it is found without naming its schema
     */
    record BaseTable(TableName name, boolean nearby) {}

    /**
     * A tie between two tables.
     *
     * @param inherits whether the parent's rows include the child's; if not, the child has a foreign key to it
     */
    record Link(TableName child, TableName parent, boolean inherits) {
        /** Reads the child's schema and name, the parent's, and the flag. */
        public static Link of(ResultSet row) throws SQLException {
            return new Link(
                    new TableName(row.getString(1), row.getString(2)),
                    new TableName(row.getString(3), row.getString(4)),
                    row.getBoolean(5));
        }
    }

    /** The users' base tables, in order of name. */
    List<BaseTable> baseTables() throws SQLException;

    /** The links of at least the given tables and of their ancestors. */
    List<Link> links(List<TableName> tables) throws SQLException;
}
