package io.stagecoach.api;

/**
 * What a processor reads.
 *
 * @param main the dataset that it processes
 * @param side the schema of a {@link JoiningProcessor}'s side input, else {@link Schema#UNKNOWN}
 * @param mainIsIncremental whether a run may bring only those rows of the main input that are new since the last
 * @param sideIsIncremental the same for the side input
 */
public record Inputs(Dataset main, Schema side, boolean mainIsIncremental, boolean sideIsIncremental) {
    /** Inputs that every run reads whole. */
    public Inputs(Dataset main, Schema side) {
        this(main, side, false, false);
    }
}
