package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Operation;

/** How many changes found no row with their key. */
public record Unmatched(long updates, long deletes) {
    public static final Unmatched NONE = new Unmatched(0, 0);

    public static Unmatched of(Operation operation, long rows) {
        return new Unmatched(operation == Operation.UPDATE ? rows : 0, operation == Operation.DELETE ? rows : 0);
    }

    public Unmatched plus(Unmatched more) {
        return new Unmatched(updates + more.updates, deletes + more.deletes);
    }
}
