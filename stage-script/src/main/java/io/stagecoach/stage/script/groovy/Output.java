package io.stagecoach.stage.script.groovy;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.stage.script.PendingRows;
import org.jspecify.annotations.Nullable;

/** A script's {@code out}. It has one {@code set}, because among several Groovy would pick {@code double} for a decimal. */
public final class Output {
    private final PendingRows rows;

    Output(PendingRows rows) {
        this.rows = rows;
    }

    public Output add() {
        rows.add();
        return this;
    }

    public Output add(Row row) {
        rows.add(row);
        return this;
    }

    public Output set(String field, @Nullable Object value) {
        rows.set(field, value);
        return this;
    }

    public Output setAll(Row other) {
        rows.setAll(other);
        return this;
    }

    public Output remove(String field) {
        rows.remove(field);
        return this;
    }

    public Output operation(Operation operation) {
        rows.operation(operation);
        return this;
    }
}
