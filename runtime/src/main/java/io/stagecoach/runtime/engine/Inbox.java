package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import java.util.ArrayDeque;
import java.util.Deque;

/** The work that waits for one thread, bounded in bytes so that a slow reader holds its writers back. */
final class Inbox {
    private static final long MAX_BYTES = 3L * Batch.FULL_BYTES;

    /** What even the smallest batch counts for. */
    private static final long LEAST_BYTES = MAX_BYTES / 256;

    private final Halt halt;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private long bytes;

    private record Entry(Runnable work, long bytes) {}

    Inbox(Halt halt) {
        this.halt = halt;
    }

    /** Adds work on a batch, once there is room. */
    synchronized void put(Runnable work, Batch batch) {
        while (bytes >= MAX_BYTES) {
            halt.await(this);
        }
        add(new Entry(work, Math.max(batch.byteSize(), LEAST_BYTES)));
    }

    /** Adds work that holds no rows, at once. */
    synchronized void put(Runnable work) {
        add(new Entry(work, 0));
    }

    synchronized Runnable take() {
        halt.check();
        while (entries.isEmpty()) {
            halt.await(this);
        }
        Entry entry = entries.remove();
        bytes -= entry.bytes();
        notifyAll();
        return entry.work();
    }

    private void add(Entry entry) {
        entries.add(entry);
        bytes += entry.bytes();
        notifyAll();
    }
}
