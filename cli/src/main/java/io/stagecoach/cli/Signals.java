package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Run;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into a stopped run, and holds the exit back until that run has ended in order. */
final class Signals {
    private static final long PATIENCE_SECONDS = 30;

    private Signals() {}

    /** Performs {@code work} on the run, and returns its exit status. */
    static int around(Run run, Console console, IntSupplier work) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(run, console, status), "stagecoach-stop"));
        try {
            status.complete(work.getAsInt());
            return status.join();
        } finally {
            status.complete(ExitStatus.FAILED);
        }
    }

    private static void stop(Run run, Console console, CompletableFuture<Integer> status) {
        if (status.isDone()) {
            return;
        }
        if (isExitCalled() && !status.isDone()) {
            // That thread can't unwind, and the status that it gave must not pass for the run's.
            console.log(Level.ERROR, "", "a stage called System.exit. What was not committed is rolled back.");
            Runtime.getRuntime().halt(ExitStatus.FAILED);
        }
        console.log(Level.INFO, "", "stopping");
        // A cancel that comes just before a statement starts is lost, so it is repeated.
        for (int second = 0; second < PATIENCE_SECONDS && !status.isDone(); second++) {
            new Thread(run::stop, "stagecoach-cancel").start();
            status.copy()
                    .completeOnTimeout(ExitStatus.FAILED, 1, TimeUnit.SECONDS)
                    .join();
        }
        if (!status.isDone()) {
            console.log(
                    Level.ERROR,
                    "",
                    "the run did not stop within " + PATIENCE_SECONDS
                            + " s, so the process ends without a report. The next run recovers, as after kill -9.");
        }
        // A signal that came too late to stop the commit must not make a scheduler run the job again.
        if (status.getNow(ExitStatus.FAILED) == ExitStatus.DONE) {
            Runtime.getRuntime().halt(ExitStatus.DONE);
        }
    }

    /** A signal starts the shutdown without that method. */
    private static boolean isExitCalled() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }
}
