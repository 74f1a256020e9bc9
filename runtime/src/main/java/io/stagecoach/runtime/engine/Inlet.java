package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;

/** The way into a station, wherever it runs. What one thread hands over arrives in order. */
interface Inlet {
    /** Waits while the station is behind. */
    void accept(Step step, Batch batch, boolean side);

    /** Says that one of the steps that feed an input has no more rows. */
    void end(boolean side);
}
