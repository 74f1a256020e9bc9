package io.stagecoach.formats;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns a stream into batches; for one thread. Whoever opened the stream closes it. */
public abstract class BatchReader {
    final Input input;
    long records;

    BatchReader(Input input) {
        this.input = input;
    }

    /** The fields of every batch, or {@link Schema#UNKNOWN}. */
    public Schema schema() {
        return Schema.UNKNOWN;
    }

    /** How many records have been returned or rejected. */
    public final long records() {
        return records;
    }

    /**
     * The rows of at most {@code wanted} more records. Bad records are rejected, so the batch may be empty.
     *
     * @return null at the end of the stream
     * @throws StageException if the rest of the stream can't be trusted
     */
    public final @Nullable Batch read(int wanted) throws IOException {
        long before = records;
        long full = input.consumed() + Batch.FULL_BYTES;
        while (records - before < wanted && take()) {
            if (records > before && (input.consumed() >= full || input.isDrained())) {
                break;
            }
        }
        return records == before ? null : build().withOrigin(input.name(), before + 1);
    }

    /**
     * Adds the next record to the batch, or passes over it. Returns false if there is none, if the batch has no room for
     * it, or if it was rejected: rows are numbered on from the batch's first, so a gap ends the batch.
     */
    abstract boolean take() throws IOException;

    /** Hands over the rows so far, and starts an empty batch. */
    abstract Batch build();
}
