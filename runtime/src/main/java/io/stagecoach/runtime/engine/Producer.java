package io.stagecoach.runtime.engine;

import io.stagecoach.api.Offset;

/** Gives the rows of one split to a receiver, a step at a time, on one thread. */
interface Producer extends AutoCloseable {
    /** Where a step has ended, and whether the split has no more data. */
    record Mark(Offset offset, boolean ended) {}

    /** @param rows how many to ask of a source that has not been read ahead */
    Mark produce(Offset offset, int rows);

    @Override
    void close();
}
