package io.stagecoach.runtime.cluster;

/** Carries messages between a run and its tasks. Nothing stores or shows them, so they may hold secrets. */
public interface Post {
    /** The run's own address. The tasks follow, vertex by vertex. */
    int RUN = 0;

    /** Returns at once. The messages from one address to another arrive in order, or else the job ends. */
    void send(int address, byte[] message);
}
