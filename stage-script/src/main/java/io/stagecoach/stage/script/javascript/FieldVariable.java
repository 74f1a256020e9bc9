package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Column;
import org.jspecify.annotations.Nullable;

/** A variable that is set from a column before each row. It is null in a batch that lacks the field. */
final class FieldVariable {
    final String name;
    final @Nullable Column column;

    /** Whether its values may be objects, which a script can edit without assigning to the variable. */
    final boolean editable;

    private @Nullable Object given;
    private @Nullable Snapshot snapshot;

    FieldVariable(String name, @Nullable Column column) {
        this.name = name;
        this.column = column;
        editable = column != null
                && switch (column.type().kind()) {
                    case DATE, TIMESTAMP, TIMESTAMP_TZ, BYTES, LIST, ANY -> true;
                    case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, TIME, TEXT, UUID, JSON, DATABASE -> false;
                };
    }

    @Nullable
    Object read(int row, Values values) {
        given = column == null ? null : values.read(column, row);
        if (editable) {
            snapshot = new Snapshot(given);
        }
        return given;
    }

    /** Whether the variable still has the value that was read, with no edit inside it. */
    @SuppressWarnings("ReferenceEquality")
    boolean isUnchanged(@Nullable Object value) {
        return value == given && (snapshot == null || snapshot.matches(value));
    }
}
