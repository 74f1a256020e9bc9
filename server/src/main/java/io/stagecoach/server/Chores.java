package io.stagecoach.server;

import io.stagecoach.runtime.log.LogSink;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** Does work at fixed times. Each chore has a thread to itself, and outlives any failure. */
final class Chores {
    private final List<ScheduledExecutorService> threads = new ArrayList<>();
    private final LogSink log;

    Chores(LogSink log) {
        this.log = log;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The work never fails.
    void every(Duration pause, String name, Runnable work) {
        ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "stagecoach-" + name);
            thread.setDaemon(true);
            return thread;
        });
        threads.add(executor);
        AtomicReference<String> lastFailure = new AtomicReference<>("");
        executor.scheduleWithFixedDelay(
                () -> attempt(name, work, lastFailure), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void attempt(String name, Runnable work, AtomicReference<String> lastFailure) {
        try {
            work.run();
        } catch (OutOfMemoryError e) {
            // A run is about to be stopped for it, and logging would take memory.
        } catch (RuntimeException | Error e) {
            if (!e.toString().equals(lastFailure.getAndSet(e.toString()))) {
                log.log(Level.ERROR, "", "the server's " + name + " failed: " + e);
            }
        }
    }

    void stop() {
        threads.forEach(ScheduledExecutorService::shutdown);
    }
}
