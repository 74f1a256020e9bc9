package io.stagecoach.runtime.engine;

import java.time.Duration;

/** Holds back the threads that feed a processor's station while a commit would have to wait long for it. */
final class Backlog {
    private static final long LONGEST = Duration.ofMillis(100).toNanos();

    private final Halt halt;
    private long rows;
    private double nanosPerRow = Double.MAX_VALUE;

    Backlog(Halt halt) {
        this.halt = halt;
    }

    /** Notes work on some rows, and returns it in the form that the station is to run. */
    synchronized Runnable add(int more, Runnable work) {
        rows += more;
        return () -> {
            long start = System.nanoTime();
            work.run();
            remove(more, System.nanoTime() - start);
        };
    }

    private synchronized void remove(int done, long nanos) {
        rows -= done;
        nanosPerRow = (double) nanos / done;
        notifyAll();
    }

    synchronized void awaitShort() {
        while ((double) rows * nanosPerRow > (double) LONGEST) {
            halt.await(this);
        }
    }
}
