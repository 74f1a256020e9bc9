package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;

/** Sees each batch that a step emits, on the thread that emits it, and may fail the run. */
interface Observer {
    void emitted(Step step, String output, Batch batch);

    /** Whether a source should stop before it has run out of rows. */
    default boolean hasSeenEnough(Step source) {
        return false;
    }
}
