package io.stagecoach.stage.transform.fuzzy;

import io.stagecoach.api.Batch;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of the side input, in a batch that holds its text and then its further fields. */
record Candidate(Word word, Batch batch, int row) {
    /** An order that depends on nothing but the values: by text, then by each further field as text, NULL last. */
    int compare(Candidate other) {
        int order = word.text.compareTo(other.word.text);
        for (int index = 1; order == 0 && index < batch.schema().size(); index++) {
            order = Objects.compare(
                    spelled(index), other.spelled(index), Comparator.nullsLast(Comparator.naturalOrder()));
        }
        return order;
    }

    /** The class tells the number 1 from the text 1. */
    private @Nullable String spelled(int index) {
        Object value = batch.column(index).get(row);
        return value == null
                ? null
                : batch.row(row).getString(batch.schema().field(index).name())
                        + '\0'
                        + value.getClass().getName();
    }

    /** The same candidate, without the rest of its batch. */
    Candidate detached() {
        return batch.size() == 1 ? this : new Candidate(word, batch.select(new int[] {row}), 0);
    }
}
