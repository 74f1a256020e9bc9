package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Type;
import java.util.Map;

/**
 * A column of a table.
 *
 * @param declared its type as the database spells it
 * @param type the type that holds its values
 * @param declaration what a field of its values carries as {@link Field#declaration}
 */
public record TableColumn(
        String name, String declared, Type type, boolean nullable, Filling filling, Map<String, Object> declaration) {
    /** A column of which no copy will be made. */
    public TableColumn(String name, String declared, Type type, boolean nullable, Filling filling) {
        this(name, declared, type, nullable, filling, Map.of());
    }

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
