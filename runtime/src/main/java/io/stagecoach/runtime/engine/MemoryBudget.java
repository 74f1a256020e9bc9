package io.stagecoach.runtime.engine;

import org.jspecify.annotations.Nullable;

/** The memory that stages may use for rows that they keep: all of a runtime's together, or one run's. */
public final class MemoryBudget {
    private final @Nullable MemoryBudget whole;
    private final long size;
    private long held;

    public MemoryBudget(long bytes) {
        this(null, bytes);
    }

    private MemoryBudget(@Nullable MemoryBudget whole, long size) {
        this.whole = whole;
        this.size = size;
    }

    /** A part for one run, which never holds more than it leaves for the others. */
    MemoryBudget share() {
        return new MemoryBudget(this, size);
    }

    boolean reserve(long bytes) {
        return reserve(bytes, 0);
    }

    private synchronized boolean reserve(long bytes, long toLeave) {
        if (bytes > size - held - toLeave || (whole != null && !whole.reserve(bytes, held + bytes))) {
            return false;
        }
        held += bytes;
        return true;
    }

    synchronized void release(long bytes) {
        held -= bytes;
        if (whole != null) {
            whole.release(bytes);
        }
    }
}
