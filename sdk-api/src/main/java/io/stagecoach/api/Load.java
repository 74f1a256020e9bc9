package io.stagecoach.api;

/**
 * What a target is asked to write.
 *
 * @param dataset the table that the rows come from; where several share a writer, the first of them
 * @param mode how the run commits
 * @param errorRows whether the rows come from an {@code errors} output, and so end in the {@link ErrorFields}
 * @param checkpointKey names the checkpoints of this writer, or of its group, in at most 64 ASCII characters. It does
 *     not depend on the {@link Target#address}, and is empty until {@link Target#recover}
 * @param resumed whether this run has committed to this destination before, so that the writer carries on from the
 *     recovered checkpoint; false until {@link Target#recover} has been called
 */
public record Load(Dataset dataset, Mode mode, boolean errorRows, String checkpointKey, boolean resumed) {
    /** How a run commits. */
    public enum Mode {
        /** The run is finite and commits once, at its end. */
        ONCE,
        /** The run is finite, commits as it goes, and resumes after a failure. */
        RESUMABLE,
        /** The run commits as it goes, and adds to what earlier runs wrote. */
        INCREMENTAL
    }
}
