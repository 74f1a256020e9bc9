package io.stagecoach.api;

import java.util.List;
import java.util.Optional;

/**
 * Rows as a source received them, behind a {@linkplain Batch#of(Schema, EncodedRows, int) batch} that decodes them only
 * if a stage reads a value. A target of the same library can recognise its own class in {@link Batch#encoded}, and pass
 * the bytes on as they are. An implementation is immutable.
 */
public interface EncodedRows {
    /** About how much memory the rows take. */
    long byteSize();

    /** One column for each of the batch's fields. Called at most once, on any thread; an exception fails the run. */
    List<Column> decode();

    /** One field's column, if that costs less than all of them. Called on any thread, and any number of times. */
    default Optional<Column> decodeAlone(int field) {
        return Optional.empty();
    }
}
