package io.stagecoach.server.runs;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Has the runs' threads take turns at the cores, first come first served, so that a request competes with only a few.
 *
 * <p>A thread queues only once it has computed for a while. Nobody has to give a turn back: it ends when its thread waits
 * for anything, or has had it for too long. So no stage can hold up the others.
 */
final class Turns {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long WORK_A_TURN = Duration.ofMillis(5).toNanos();
    private static final long LONGEST_TURN = Duration.ofMillis(200).toNanos();
    private static final long POLL = Duration.ofMillis(1).toNanos();

    private final int cores;
    private final Lock queue = new ReentrantLock(true);
    private final Map<Thread, Long> since = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A server has one.
    private final ThreadLocal<Long> workedBefore = ThreadLocal.withInitial(() -> 0L);

    private volatile @Nullable Thread next;

    Turns(int cores) {
        this.cores = cores;
    }

    /** Returns at once while this thread's turn lasts, and otherwise with its next. */
    void await(BooleanSupplier cancelled) {
        long worked = THREADS.getCurrentThreadCpuTime();
        if (worked - workedBefore.get() < WORK_A_TURN || cancelled.getAsBoolean()) {
            return;
        }
        workedBefore.set(worked);
        Thread thread = Thread.currentThread();
        since.remove(thread);
        LockSupport.unpark(next);
        queue.lock();
        try {
            next = thread;
            while (isFull() && !cancelled.getAsBoolean()) {
                LockSupport.parkNanos(POLL);
            }
            since.put(thread, System.nanoTime());
        } finally {
            next = null;
            queue.unlock();
        }
    }

    private boolean isFull() {
        long now = System.nanoTime();
        since.entrySet().removeIf(turn -> now - turn.getValue() > LONGEST_TURN || !computes(turn.getKey()));
        return since.size() >= cores;
    }

    /** A thread that waits for a socket is runnable, but in native code. */
    private static boolean computes(Thread thread) {
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        return info != null && info.getThreadState() == Thread.State.RUNNABLE && !info.isInNative();
    }
}
