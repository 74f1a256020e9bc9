package io.stagecoach.runtime.cluster;

import java.io.IOException;
import java.util.Optional;

/** Somewhere to run the tasks of one run. It knows nothing of rows, and each attempt of the run is one job. */
public interface Cluster extends AutoCloseable {
    /** Opens clusters of one kind. It is found by {@code ServiceLoader}. */
    interface Provider {
        /**
         * Connects to nothing yet.
         *
         * @param address {@code HOST:PORT}; nothing for a cluster inside this process
         * @throws IllegalArgumentException if that is no address
         */
        Cluster open(Optional<String> address);
    }

    /** How many parts of each vertex the cluster could run in all, and how many now. */
    record Slots(int total, int free) {}

    /** Whether the tasks run in this process. */
    boolean isEmbedded();

    /** Asked only of a cluster that is not embedded. */
    Slots slots() throws IOException;

    /** @param listener is called on other threads */
    Job start(JobPlan plan, Job.Listener listener) throws IOException;

    @Override
    void close();
}
