package io.stagecoach.jdbc.lookup;

import io.stagecoach.api.Column;
import java.util.List;

/** What the table has for one key. */
sealed interface Answer {
    Answer MISS = new Miss();

    /** A row of the given columns, one for each field that is added. */
    record Match(List<Column> values, int row) implements Answer {}

    /** No row. */
    record Miss() implements Answer {}

    /** @param key the place of the key field at fault */
    record Fault(String code, int key, String message) implements Answer {}
}
