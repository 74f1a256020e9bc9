package io.stagecoach.api;

import java.util.Optional;

/** A processor that remembers rows, such as a sort or a total. One lane instance sees all the rows of a dataset. */
public interface StatefulProcessor extends Processor {
    /**
     * Adds the rows that were held back. Called on the lane instance once, after its last batch, even if there was
     * none. Failures are treated as in {@link #process}.
     */
    default void finish(BatchMaker out) throws Exception {}

    /**
     * The state that a checkpoint must hold for this instance to carry on. Called on the lane instance between batches
     * before a commit, and after {@link #finish}.
     *
     * @return the state; or nothing if it can't be saved now, in which case no commit happens until the run ends
     */
    default Optional<byte[]> saveState() throws Exception {
        return Optional.empty();
    }

    /**
     * Takes back what {@link #saveState} returned. Called on a lane instance right after {@link #open}, when a run
     * resumes or an incremental one continues. If it throws, the run fails and the checkpoint stands.
     */
    default void restoreState(byte[] state) throws Exception {}

    /**
     * Whether it holds rows that only {@link #finish} lets go. A followed input has no end, so the run then fails. Asked
     * of a lane instance that could not save its state.
     */
    default boolean waitsForEnd() {
        return false;
    }
}
