package io.stagecoach.runtime.engine;

/**
 * How to run a pipeline.
 *
 * @param follow whether incremental sources are polled until the run is stopped
 * @param runId the user's name for this run, or empty; repeating a finished one does nothing
 * @param restart what to do with what earlier runs left
 */
public record RunOptions(boolean follow, String runId, Restart restart) {
    public static final RunOptions DEFAULT = new RunOptions(false, "", Restart.WHEN_SAFE);

    /** What to do with what earlier runs left. */
    public enum Restart {
        /** Resume where that is known to be right, and otherwise stop and say why. */
        WHEN_SAFE,
        /** Resume from the checkpoint, although the pipeline or the run's id has changed. */
        RESUME,
        /** Forget the checkpoint, and read everything again. */
        AFRESH,
        /** Resume, knowing that the commit that was left in doubt took effect. */
        COMMIT_LANDED,
        /** Resume, knowing that the commit that was left in doubt did not. */
        COMMIT_LOST
    }
}
