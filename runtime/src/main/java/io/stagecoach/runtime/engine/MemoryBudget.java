package io.stagecoach.runtime.engine;

/** The memory that all stages together may use for rows that they keep. */
public final class MemoryBudget {
    private long left;

    public MemoryBudget(long bytes) {
        left = bytes;
    }

    synchronized boolean reserve(long bytes) {
        if (bytes > left) {
            return false;
        }
        left -= bytes;
        return true;
    }

    synchronized void release(long bytes) {
        left += bytes;
    }
}
