package io.stagecoach.api;

/** Batches kept on disk. Iterating reads back, in order, those added so far, and may be repeated. */
public interface Spool extends Iterable<Batch>, AutoCloseable {
    void add(Batch batch);

    /** Deletes the batches. */
    @Override
    void close();
}
