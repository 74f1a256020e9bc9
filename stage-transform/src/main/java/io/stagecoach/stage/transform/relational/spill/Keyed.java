package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.key.KeyBytes;

/** Rows, and the key of each. */
public record Keyed(Batch rows, KeyBytes keys) {
    /** No pipeline can name this field. */
    private static final String FIELD = "\0key";

    /** Some rows, given in ascending order. */
    public Keyed keep(int[] kept) {
        return new Keyed(Columns.keep(rows, kept), keys.keep(kept));
    }

    /** The rows with their keys as one more field. */
    public Batch pack() {
        return Columns.append(rows, FIELD, keys.toColumn());
    }

    public static Keyed unpack(Batch packed) {
        return new Keyed(Columns.without(packed, FIELD), KeyBytes.of(Columns.named(packed, FIELD)));
    }
}
