package io.stagecoach.stage.script;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.DoubleSupplier;

/**
 * Tells a script's thread that it is filling the heap. Stopping short of the end leaves the other threads the memory to
 * roll back. The JVM can't say whose the heap is, but a thread that has allocated little since there was room is not to blame.
 */
final class HeapLimit {
    // Shares of the heap.
    private static final double ROOMY = 0.6;
    private static final double TO_COLLECT = 0.85;
    private static final double TO_STOP = 0.75;

    private static final int PAUSES_BETWEEN_COLLECTIONS = 4;
    private static final long NOT_COUNTING = -1;

    private final DoubleSupplier inUse;
    private long allocatedWhenRoomy = NOT_COUNTING;
    private long nextCollection = System.nanoTime();

    HeapLimit() {
        this(() -> {
            Runtime runtime = Runtime.getRuntime();
            return (double) (runtime.totalMemory() - runtime.freeMemory()) / runtime.maxMemory();
        });
    }

    HeapLimit(DoubleSupplier inUse) {
        this.inUse = inUse;
    }

    boolean isReached() {
        double share = inUse.getAsDouble();
        if (share < ROOMY) {
            allocatedWhenRoomy = NOT_COUNTING;
            return false;
        }
        long allocated = ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
        if (allocatedWhenRoomy == NOT_COUNTING) {
            allocatedWhenRoomy = allocated;
        }
        double own =
                (double) (allocated - allocatedWhenRoomy) / Runtime.getRuntime().maxMemory();
        long start = System.nanoTime();
        if (share < TO_COLLECT || own < TO_STOP - ROOMY || start - nextCollection < 0) {
            return false;
        }
        System.gc();
        long end = System.nanoTime();
        nextCollection = end + PAUSES_BETWEEN_COLLECTIONS * (end - start);
        return inUse.getAsDouble() > TO_STOP;
    }
}
