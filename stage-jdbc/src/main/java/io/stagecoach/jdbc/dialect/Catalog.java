package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One session's view of a database's tables. Nothing here runs a user's query. */
public interface Catalog {
    /**
     * The table or view of exactly this name.
     *
     * @param name its schema is empty for wherever the session looks by default
     */
    Optional<Table> find(TableName name) throws SQLException;

    /** As {@link #find}, for many names that each have their schema. Those that are not found are left out. */
    default Map<TableName, Table> findAll(List<TableName> names) throws SQLException {
        Map<TableName, Table> found = new HashMap<>();
        for (TableName name : names) {
            find(name).ifPresent(table -> found.put(name, table));
        }
        return found;
    }

    /** The tables and views that the session can see. */
    List<TableName> tables() throws SQLException;

    /** Text that changes when the table is dropped and made again, and only then; nothing if it is missing. */
    default Optional<String> identity(TableName name) throws SQLException {
        return Optional.empty();
    }

    /** Whether the table is sure to hold no rows, going by what a role that may not read it can see. */
    default boolean isSurelyEmpty(TableName name) throws SQLException {
        return false;
    }

    /** Whether the table has triggers other than those by which the server keeps its constraints. */
    default boolean hasOwnTriggers(Table table) throws SQLException {
        return table.has(Table.Trait.TRIGGERS);
    }

    /** The fields that a query would return. */
    Schema describe(Sql query) throws SQLException;

    /** A result's columns as a schema. One that has no name, or that of an earlier one, is named by its place. */
    static Schema ofResult(List<Field> columns) {
        Set<String> labels = new HashSet<>();
        columns.forEach(column -> labels.add(column.name()));
        Set<String> taken = new HashSet<>(Set.of(""));
        List<Field> fields = new ArrayList<>();
        for (Field column : columns) {
            String name = column.name();
            if (!taken.add(name)) {
                name = "column_" + (fields.size() + 1);
                while (labels.contains(name)) {
                    name += "_";
                }
            }
            fields.add(column.withName(name));
        }
        return Schema.of(fields);
    }

    /** What follows the columns in a CREATE TABLE of a small, transactional table that is looked up by one column. */
    default String smallTableOptions(String lookupColumn) {
        return "";
    }

    /** The type of a column for bytes of any length. */
    String bytesType() throws SQLException;

    /** Whether the session's role may create the table, as far as can be told without trying. */
    default boolean mayCreate(TableName name) throws SQLException {
        return true;
    }
}
