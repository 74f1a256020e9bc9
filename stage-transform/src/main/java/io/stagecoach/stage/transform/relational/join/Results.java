package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;

/** Turns matched rows into a stage's output. */
interface Results {
    /**
     * The output for rows of the main input, each beside its match.
     *
     * @param side NULL where none was found; it may lack fields that none of these rows has
     */
    Batch matched(Batch main, Batch side, boolean[] found);

    /** The output for rows of the side input that matched none. */
    Batch unmatched(Batch side);
}
