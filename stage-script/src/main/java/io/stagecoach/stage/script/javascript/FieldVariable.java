package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Column;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Scriptable;

/** A variable that is set from a column before each row. It is null in a batch that lacks the field. */
final class FieldVariable {
    final String name;
    final @Nullable Column column;
    private @Nullable Object given;

    FieldVariable(String name, @Nullable Column column) {
        this.name = name;
        this.column = column;
    }

    @Nullable
    Object read(int row, Values values) {
        given = column == null ? null : values.read(column, row);
        return given;
    }

    /** Whether the variable still has the value that was read, and that is none which a script can change inside. */
    @SuppressWarnings("ReferenceEquality")
    boolean isUnchanged(@Nullable Object value) {
        return value == given && !(value instanceof Scriptable);
    }
}
