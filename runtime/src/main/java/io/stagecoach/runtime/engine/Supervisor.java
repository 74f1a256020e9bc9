package io.stagecoach.runtime.engine;

import java.util.function.BooleanSupplier;

/** What a host that runs many pipelines learns of one run as it goes. The run's own threads call it. */
public interface Supervisor {
    Supervisor NONE = new Supervisor() {};

    /** A thread is about to call a stage. This may hold it back for a while, but no longer than until it is cancelled. */
    default void beforeCall(BooleanSupplier cancelled) {}

    /**
     * The guard has refused a stage something.
     *
     * @param permission the line of a policy file that would allow it, without secrets
     */
    default void denied(String library, String stage, String permission) {}
}
