package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.library.Descriptor;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Shows how a run is going until it is closed: on a terminal as one live line, otherwise as a line now and then. */
final class Progress implements AutoCloseable {
    private static final long TERMINAL_MILLIS = 250;
    private static final long FIRST_LINE_MILLIS = 2000;
    private static final long LINE_MILLIS = 10_000;

    private final Console console;
    private final Run run;
    private final CountDownLatch closed = new CountDownLatch(1);

    private Progress(Console console, Run run) {
        this.console = console;
        this.run = run;
    }

    static Progress watch(Run run, Console console) {
        Progress progress = new Progress(console, run);
        Thread thread = new Thread(progress::follow, "stagecoach-progress");
        thread.setDaemon(true);
        thread.start();
        return progress;
    }

    /** The line for a moment of a run, with the rate since an earlier one. */
    static String line(Report earlier, Report now) {
        long read = read(now);
        long errors = now.stages().values().stream()
                .mapToLong(stage -> stage.counts().errors())
                .sum();
        long millis = Math.max(1, now.elapsed().minus(earlier.elapsed()).toMillis());
        long before = Math.max(
                read(earlier), sources(now).mapToLong(StageReport::readBefore).sum());
        long rate = Math.max(0, read - before) * 1000 / millis;
        long expected = sources(now).allMatch(stage -> stage.expectedRows() > 0)
                ? sources(now).mapToLong(StageReport::expectedRows).sum()
                : 0;
        String line = Figures.count(read) + " rows, " + Figures.count(rate) + "/s";
        if (errors > 0) {
            line += ", " + Figures.count(errors) + " rejected";
        }
        if (expected > read && rate > 0) {
            line += ", " + read * 100 / expected + "%, about "
                    + Figures.time(Duration.ofMillis((expected - read) * 1000 / rate)) + " left";
        }
        return line;
    }

    static long read(Report report) {
        return sources(report).mapToLong(stage -> stage.counts().read()).sum();
    }

    private static Stream<StageReport> sources(Report report) {
        return report.stages().values().stream().filter(stage -> stage.kind() == Descriptor.Kind.SOURCE);
    }

    private void follow() {
        // The rate is taken over the last few moments, which steadies it.
        Deque<Report> recent = new ArrayDeque<>(List.of(run.progress()));
        long millis = console.isTerminal() ? TERMINAL_MILLIS : FIRST_LINE_MILLIS;
        try {
            while (!closed.await(millis, TimeUnit.MILLISECONDS)) {
                recent.add(run.progress());
                show(line(recent.getFirst(), recent.getLast()));
                millis = console.isTerminal() ? TERMINAL_MILLIS : LINE_MILLIS;
                if (recent.size() * millis > LINE_MILLIS / 2) {
                    recent.removeFirst();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void show(String line) {
        if (closed.getCount() == 0) {
            return;
        }
        if (console.isTerminal()) {
            console.showStatus(line);
        } else {
            console.log(Level.INFO, "", line);
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        console.showStatus("");
    }
}
