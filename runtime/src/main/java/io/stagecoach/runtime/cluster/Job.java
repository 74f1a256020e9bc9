package io.stagecoach.runtime.cluster;

/** A job, as the run that started it sees it. */
public interface Job extends Post {
    /** Hears from a job. */
    interface Listener {
        /** Takes the next message for the run, and does not wait for another. */
        void deliver(byte[] message);

        /** The job has failed, or can't be reached. */
        void lost(String reason);

        /** Somebody has cancelled the job on the cluster. */
        void cancelled();
    }

    /**
     * Waits a limited time for the tasks to be gone.
     *
     * @param finished whether they have been told to leave; if not, they are cancelled
     */
    void end(boolean finished);
}
