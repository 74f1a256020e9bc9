package io.stagecoach.stage.transform.relational.join;

/**
 * Which rows a stage wants from the two inputs.
 *
 * @param keepsMain whether it wants the rows of the main input that match none
 * @param keepsSide whether it wants those of the side input
 */
record Rules(Take take, boolean keepsMain, boolean keepsSide) {
    /** What is taken when several side rows have a row's key. */
    enum Take {
        ALL,
        FIRST,
        LAST,
        /** The run fails. */
        ONLY
    }
}
