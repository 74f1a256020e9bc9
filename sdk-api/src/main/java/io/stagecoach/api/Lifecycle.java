package io.stagecoach.api;

/**
 * What sources, processors and targets have in common.
 *
 * <p>The runtime makes several instances of a stage. The <em>run instance</em> describes, plans, begins, and
 * publishes or discards, on the run's own thread. Each <em>lane instance</em> is opened, handles rows and is closed,
 * all on one other thread. Instances share nothing but their options and {@link Context#share}. Only {@link #cancel}
 * comes from another thread, so a stage needs no locks.
 *
 * <p>Unless a method says otherwise, an exception from it fails the run: uncommitted rows are aborted, every instance
 * is closed and the run instance discards. Throw {@link StageException} for a failure that the user can mend, and
 * {@link RetryableException} for an outage.
 */
public sealed interface Lifecycle permits Source, Processor, Target {
    /**
     * Called on the run instance once the whole pipeline has been checked, before splits are planned and lanes open,
     * and again after each outage. {@code check} and {@code preview} call it on sources and processors at most.
     */
    default void begin() throws Exception {}

    /**
     * Called on the run instance after every target's last commit. If it fails or the process dies, the next run calls
     * it again without {@link #begin}, so it must be safe to repeat.
     */
    default void publish() throws Exception {}

    /**
     * Called on the run instance, in place of {@link #publish}, after a run that began has failed or was stopped. It
     * must leave whatever has been committed. An exception is logged.
     */
    default void discard() throws Exception {}

    /**
     * Called on any instance, from another thread and at any time before {@link #close}, when the run is stopping.
     * It should make a blocked call end soon, as by cancelling a statement. The instance's own thread is interrupted
     * as well. An exception is logged.
     */
    default void cancel() throws Exception {}

    /**
     * Called last on every instance, on its own thread, even if it failed to open. It releases what the instance holds
     * and writes no rows. An exception is logged.
     */
    default void close() throws Exception {}
}
