package io.stagecoach.runtime.engine;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The first reason for which some threads must stop, and the stage instances to cancel for it. */
final class Halt {
    /** How long a waiting thread may take to notice. */
    static final long POLL_MILLIS = 50;

    private final AtomicReference<@Nullable RunFailure> reason = new AtomicReference<>();
    private final Set<Instance<?>> instances = ConcurrentHashMap.newKeySet();
    private final Set<Thread> abandoned = ConcurrentHashMap.newKeySet();

    /** Keeps the failure unless there was an earlier one, and returns the one that counts. */
    RunFailure raise(RunFailure failure) {
        return Objects.requireNonNullElse(reason.compareAndExchange(null, failure), failure);
    }

    /** Raises the failure of a thread that is known to be stuck, and so is not worth waiting for. */
    void abandon(Thread stuck, RunFailure failure) {
        abandoned.add(stuck);
        raise(failure);
    }

    boolean hasAbandoned(Thread thread) {
        return abandoned.contains(thread);
    }

    Optional<RunFailure> reason() {
        return Optional.ofNullable(reason.get());
    }

    boolean isRaised() {
        return reason.get() != null;
    }

    /** Throws the reason, if there is one. */
    void check() {
        RunFailure failure = reason.get();
        if (failure != null) {
            throw failure;
        }
    }

    /** Waits a moment on a monitor that the caller holds. */
    @SuppressWarnings("WaitNotInLoop")
    void await(Object monitor) {
        check();
        try {
            monitor.wait(POLL_MILLIS);
        } catch (InterruptedException e) {
            check();
        }
    }

    void sleep(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
            check();
            LockSupport.parkNanos(Math.min(left, TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS)));
        }
    }

    void watch(Instance<?> instance) {
        instances.add(instance);
    }

    void forget(Instance<?> instance) {
        instances.remove(instance);
    }

    void cancelInstances() {
        instances.forEach(Instance::cancel);
    }
}
