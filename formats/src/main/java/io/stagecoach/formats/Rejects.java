package io.stagecoach.formats;

import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import org.jspecify.annotations.Nullable;

/** Takes the records that can't become rows, as {@link Context#reject} does. */
@FunctionalInterface
public interface Rejects {
    /** Drops them. */
    Rejects IGNORE = (row, code, field, message) -> {};

    void reject(Row row, String code, @Nullable String field, String message);
}
