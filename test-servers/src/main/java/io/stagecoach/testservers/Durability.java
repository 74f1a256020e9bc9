package io.stagecoach.testservers;

/** Whether a server waits for the disk when it commits. */
public enum Durability {
    /** The server's own settings, as a benchmark needs. */
    DEFAULT,
    /** No waiting, which makes tests faster. */
    NO_FSYNC
}
