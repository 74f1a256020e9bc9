package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Type;

/**
 * A column of a table.
 *
 * @param declared its type as the database spells it
 * @param type the type that holds its values
 */
public record TableColumn(String name, String declared, Type type, boolean nullable, Filling filling) {
    /** What the database puts in a column by itself. */
    public enum Filling {
        /** NULL, when an insert leaves the column out. */
        NONE,
        /** A default, when an insert leaves the column out. */
        DEFAULT,
        /** The next number, when an insert leaves the column out or gives NULL. */
        COUNTER,
        /** A computed value, always; an insert must leave the column out. */
        GENERATED;

        /** The strongest of those that the catalog names. */
        public static Filling of(boolean generated, boolean counter, boolean mayHaveDefault) {
            return generated ? GENERATED : counter ? COUNTER : mayHaveDefault ? DEFAULT : NONE;
        }
    }
}
