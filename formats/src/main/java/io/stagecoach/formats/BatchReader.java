package io.stagecoach.formats;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns a stream into batches; for one thread. Whoever opened the stream closes it. */
public interface BatchReader {
    /** The fields of every batch, or {@link Schema#UNKNOWN}. */
    Schema schema();

    /**
     * The rows of at most {@code records} more records. Bad records are rejected, so the batch may be empty.
     *
     * @return null at the end of the stream
     * @throws StageException if the rest of the stream can't be trusted
     */
    @Nullable
    Batch read(int records) throws IOException;

    /** How many records have been returned or rejected. */
    long records();
}
