package io.stagecoach.stage.hbase;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Row;
import org.jspecify.annotations.Nullable;

/** The first thing that is wrong with each row of a batch. */
final class Faults {
    private final @Nullable Fault[] faults;

    record Fault(String code, @Nullable String field, String message) {
        void reject(Row row, Context context) {
            context.reject(row, code, field, message);
        }
    }

    Faults(int rows) {
        faults = new Fault[rows];
    }

    void add(int row, String code, @Nullable String field, String message) {
        if (faults[row] == null) {
            faults[row] = new Fault(code, field, message);
        }
    }

    /** Hears of the values that a codec can't take. */
    Conversion.Failures of(Codec codec) {
        return (row, reason) ->
                add(row, "bad-value", codec.field(), "\"" + codec.field() + "\" is no " + codec.type() + ": " + reason);
    }

    @Nullable
    Fault get(int row) {
        return faults[row];
    }
}
