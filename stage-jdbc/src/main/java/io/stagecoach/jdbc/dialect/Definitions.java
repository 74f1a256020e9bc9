package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Field;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** How one session's database spells new tables and columns. Only {@link #prepare} changes anything. */
public interface Definitions {
    /**
     * The columns for some fields.
     *
     * @param types one for each field, in SQL
     * @param steps what makes the types that the database lacks
     * @param warnings where a column is not what its source declared
     */
    record Plan(List<String> types, List<Step> steps, List<String> warnings) {
        public static Plan of(List<String> types) {
            return new Plan(types, List.of(), List.of());
        }
    }

    /** @param essential whether the columns can't be made without it */
    record Step(String sql, boolean essential) {}

    /** The schema in which a table is made if its name has none; empty if there is no such schema. */
    String defaultSchema() throws SQLException;

    /** The schemas in which a table could be made. */
    List<String> schemas() throws SQLException;

    /** As much of a table's or column's name as the database keeps. */
    default String cut(String name) {
        return name;
    }

    /** Whether two columns of a table may have names that differ only in case. */
    default boolean tellsCaseApart() {
        return true;
    }

    /**
     * Chooses types that hold the fields' values unchanged.
     *
     * @param key the fields of the primary key
     * @param whole whether the fields are all of the table's columns
     */
    Plan plan(TableName table, List<Field> fields, List<String> key, boolean whole) throws SQLException;

    /** Runs a plan's steps, and returns a warning for each that had to be left out. */
    default List<String> prepare(Plan plan) throws SQLException {
        return List.of();
    }

    /** What follows the columns in a CREATE TABLE. */
    default String tableOptions(List<String> key, List<String> distributedBy) throws SQLException {
        return "";
    }

    /** What follows the table's name in an ALTER TABLE that gives a column, whose name is quoted, a wider type. */
    default String widening(String column, String type) {
        return "ALTER COLUMN " + column + " SET DATA TYPE " + type;
    }

    /** Whether a column can be made that takes each value as it is, whatever its type. */
    default boolean hasUntypedColumns() {
        return false;
    }

    /** Lets the session's transactions see what other sessions define meanwhile. Called before the first of them. */
    default void seeOthers() throws SQLException {}

    /** Bounds how long this session's definitions wait for a table that is in use. */
    default void limitWait(Duration limit) throws SQLException {}

    /** Keeps all other sessions from a table, even across a definition that commits; false if that can't be done. */
    default boolean lock(TableName table) throws SQLException {
        return false;
    }
}
