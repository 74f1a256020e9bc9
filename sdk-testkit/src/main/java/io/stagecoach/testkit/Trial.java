package io.stagecoach.testkit;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.library.Descriptor;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One run of a tested stage, on a thread of its own, so that a stage that hangs does not hang the test. */
final class Trial {
    /** Holds the threads of runs, and so those that stages start. */
    static final ThreadGroup THREADS = new ThreadGroup("stagecoach-testkit");

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

    final Spy spy;

    private final StageTester tester;
    private final Watcher watcher;
    private final Log log = new Log();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private volatile @Nullable Run run;
    private volatile boolean stopped;

    private static final class Log {
        private static final int MAX_LINES = 10_000;

        private final Deque<String> lines = new ArrayDeque<>();

        synchronized void add(Level level, String stage, String message) {
            if (lines.size() == MAX_LINES) {
                lines.removeFirst();
            }
            lines.add(message);
        }

        synchronized List<String> lines() {
            return List.copyOf(lines);
        }
    }

    private Trial(StageTester tester, Watcher watcher) {
        this.tester = tester;
        this.watcher = watcher;
        this.spy = new Spy(watcher);
    }

    /** Starts a run, which the caller ends with {@link #finish} or {@link #abandon}. */
    static Trial start(StageTester tester, Watcher watcher, RunOptions options) {
        Trial trial = new Trial(tester, watcher);
        PrintStream output = Printing.begin();
        inBackground(() -> {
            try {
                trial.outcome.complete(trial.perform(options, output));
            } catch (RuntimeException | Error e) {
                trial.outcome.completeExceptionally(e);
            }
        });
        return trial;
    }

    /**
     * Waits for the run's end.
     *
     * @throws AssertionError if that does not come within the tester's timeout
     */
    Outcome finish() {
        try {
            if (endsWithin(tester.timeout)) {
                return outcome.join();
            }
            String place = spy.callOlderThan(Duration.ofMillis(100))
                    .orElse("Its calls return. Does the source ever call noMoreData()?");
            stop();
            endsWithin(TIME_TO_STOP);
            throw new AssertionError(tester.stage.name() + " did not end within " + spell(tester.timeout) + ". " + place
                    + Outcome.tailOf(log.lines()));
        } finally {
            abandon();
        }
    }

    /** Leaves the run to itself. */
    void abandon() {
        if (!outcome.isDone()) {
            stop();
        }
        Printing.end();
    }

    boolean endsWithin(Duration time) {
        try {
            outcome.get(time.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("the test was interrupted while " + tester.stage.name() + " ran", e);
        }
    }

    /** Stops the run as a user would. A stage's {@code cancel} may block, so this does not wait for it. */
    void stop() {
        stopped = true;
        Run current = run;
        if (current != null) {
            inBackground(current::stop);
        }
    }

    static String spell(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }

    private Outcome perform(RunOptions options, PrintStream output) {
        Harness harness = new Harness(tester, furtherOutputs(output), watcher, spy);
        Report report = prepare(harness, log, output).execute(options);
        return new Outcome(tester.stage.name(), report, harness.kept(), log.lines(), spy.thrown());
    }

    /** Only an instance knows a processor's outputs, so a first pipeline goes as far as to ask one. */
    private List<String> furtherOutputs(PrintStream output) {
        List<String> names = new ArrayList<>();
        if (tester.stage.kind() == Descriptor.Kind.PROCESSOR) {
            Spy asking = new Spy(call -> {
                if (call.is("outputs")) {
                    ((List<?>) Objects.requireNonNull(call.proceed())).forEach(name -> names.add((String) name));
                    throw new IllegalStateException("the outputs are known");
                }
                return call.proceed();
            });
            prepare(new Harness(tester, List.of(), Watcher.NONE, asking), new Log(), output)
                    .check();
        }
        return names;
    }

    private Run prepare(Harness harness, Log lines, PrintStream output) {
        Stagecoach runtime = Stagecoach.builder()
                .catalog(tester.stage.catalog())
                .state(ClassPathLibrary.STATE)
                .log(Level.INFO, lines::add)
                .standardStreams(InputStream.nullInputStream(), output)
                .intercept(harness)
                .build();
        Printing.divert(runtime.printedLines());
        Run made = runtime.newRun(harness.pipeline());
        run = made;
        if (stopped) {
            made.stop();
        }
        return made;
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(THREADS, work, "stagecoach-test");
        thread.setDaemon(true);
        thread.start();
    }
}
