package io.stagecoach.runtime.engine;

import io.stagecoach.api.Offset;

/** Gives the rows of one split to a receiver, a step at a time, on one thread. */
interface Producer extends AutoCloseable {
    /** Where a step has ended, and whether the split has no more data. */
    record Mark(Offset offset, boolean ended) {}

    Mark produce(Offset offset);

    @Override
    void close();
}
