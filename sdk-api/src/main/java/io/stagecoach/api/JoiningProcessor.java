package io.stagecoach.api;

/**
 * A processor with a side input, such as a join or a lookup. A pipeline names that input in {@code with}.
 *
 * <p>The side input is read first. The runtime spools the main input meanwhile, so one source can feed both.
 */
public interface JoiningProcessor extends StatefulProcessor {
    /**
     * Takes one batch of the side input. Called on the lane instance for each of them, all before the first
     * {@link #process}. Failures are treated as in {@code process}.
     */
    void load(Batch side) throws Exception;

    /**
     * Whether {@link #saveState} leaves the side input out, so that a resumed run must load it again. The runtime does
     * that if the side's sources can replay and feed nothing else; otherwise it commits only once this stage has
     * finished. Asked of the run instance after {@link #describe}.
     */
    default boolean reloadsSide() {
        return false;
    }
}
