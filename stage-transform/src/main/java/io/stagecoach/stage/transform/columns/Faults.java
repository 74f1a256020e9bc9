package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import org.jspecify.annotations.Nullable;

/** The first fault of each row of a batch. It takes no memory until there is one. */
public final class Faults {
    private final int size;
    private @Nullable Fault @Nullable [] faults;

    public Faults(int size) {
        this.size = size;
    }

    public boolean isEmpty() {
        return faults == null;
    }

    public @Nullable Fault get(int row) {
        return faults == null ? null : faults[row];
    }

    /** Does nothing if the fault is null, or the row has one. */
    public void add(int row, @Nullable Fault fault) {
        if (fault == null) {
            return;
        }
        if (faults == null) {
            faults = new Fault[size];
        }
        if (faults[row] == null) {
            faults[row] = fault;
        }
    }

    /** Rejects the faulty rows, as they came. */
    public void reject(Batch input, Context context) {
        for (int row = 0; faults != null && row < size; row++) {
            Fault fault = faults[row];
            if (fault != null) {
                context.reject(input.row(row), fault.code(), fault.field(), fault.message());
            }
        }
    }

    /** Rejects the faulty rows of {@code input}, and gives the others as they are in {@code changed}. */
    public Batch sift(Batch input, Batch changed, Context context) {
        reject(input, context);
        return isEmpty() ? changed : Batches.where(changed, row -> get(row) == null);
    }
}
