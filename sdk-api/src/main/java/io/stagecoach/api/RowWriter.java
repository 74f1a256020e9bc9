package io.stagecoach.api;

import org.jspecify.annotations.Nullable;

/**
 * Fills in the row that was added last, and is valid until the next one is added. A field that is never set is absent,
 * which is not NULL: an insert takes the column's default.
 */
public interface RowWriter {
    RowWriter set(String field, boolean value);

    RowWriter set(String field, long value);

    RowWriter set(String field, double value);

    /** Sets a field to NULL or to a value of one of the classes that {@link Type.Kind} lists. */
    RowWriter set(String field, @Nullable Object value);

    default RowWriter set(String field, float value) {
        return set(field, Float.valueOf(value));
    }

    default RowWriter set(String field, char value) {
        return set(field, String.valueOf(value));
    }

    /** Sets every field that {@code other} has, as a join does. */
    RowWriter setAll(Row other);

    /** Makes a field absent. */
    RowWriter remove(String field);

    RowWriter operation(Operation operation);
}
