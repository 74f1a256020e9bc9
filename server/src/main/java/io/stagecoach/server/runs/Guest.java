package io.stagecoach.server.runs;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.Supervisor;
import io.stagecoach.server.libraries.Denials;
import io.stagecoach.server.libraries.Generation;
import io.stagecoach.server.pipelines.Outline;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run, check or preview in the server: it holds its libraries, and can be held back or stopped. */
final class Guest implements Supervisor {
    private static final Pattern DENIAL =
            Pattern.compile("(?s)Library \"([^\"]+)\" \\(stage \"([^\"]+)\"\\) may not .*?\\n +(permission [^\\n]+;)");
    private static final long POLL = Duration.ofMillis(5).toNanos();
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    final String pipeline;
    final Generation libraries;
    final Outline outline;
    final Run run;

    /** Whether its stages are to wait before their next call. */
    volatile boolean held;

    /** Whether it was found to fill the heap. */
    volatile boolean blamed;

    /** How much the heap grew in its turns, as a share of the heap. */
    double growth;

    private final Denials denials;
    private final Consumer<BooleanSupplier> turn;
    private final Map<Long, Long> allocatedByThread = new ConcurrentHashMap<>();
    private final AtomicBoolean cancelling = new AtomicBoolean();
    private volatile boolean heardDenial;

    /** @param turn waits for the thread's turn, or until it is cancelled */
    Guest(
            String pipeline,
            Generation libraries,
            Outline outline,
            Run run,
            Denials denials,
            Consumer<BooleanSupplier> turn) {
        this.turn = turn;
        this.pipeline = pipeline;
        this.libraries = libraries;
        this.outline = outline;
        this.run = run;
        this.denials = denials;
    }

    @Override
    public void beforeCall(BooleanSupplier cancelled) {
        allocatedByThread.computeIfAbsent(Thread.currentThread().getId(), THREADS::getThreadAllocatedBytes);
        while (held && !cancelled.getAsBoolean()) {
            LockSupport.parkNanos(POLL);
        }
        turn.accept(cancelled);
    }

    @Override
    public void denied(String library, String stage, String permission) {
        heardDenial = true;
        denials.add(library, pipeline, stage, permission);
    }

    /** The guard of a child process is heard of only through the failure that it causes. */
    void noteDenialIn(Report report) {
        Matcher denial = DENIAL.matcher(report.message());
        if (!heardDenial && denial.find()) {
            denied(denial.group(1), denial.group(2), denial.group(3));
        }
    }

    /** The bytes that its threads have allocated since this was last asked. */
    long takeAllocated() {
        long bytes = 0;
        for (Map.Entry<Long, Long> thread : allocatedByThread.entrySet()) {
            long now = THREADS.getThreadAllocatedBytes(thread.getKey());
            bytes += Math.max(0, now - thread.setValue(now));
        }
        // A thread that has ended reads as -1.
        allocatedByThread.values().removeIf(reading -> reading < 0);
        return bytes;
    }

    /** Returns at once, although a stage may take long to cancel. A cancel that comes just before a statement starts is lost, so repeat it. */
    void cancel() {
        if (cancelling.compareAndSet(false, true)) {
            Thread thread = new Thread(
                    () -> {
                        try {
                            run.stop();
                        } finally {
                            cancelling.set(false);
                        }
                    },
                    "stagecoach-cancel");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The report, with the real reason if the server stopped the run for its memory. */
    Report explain(Report report) {
        if (!blamed || report.status() == Report.Status.SUCCEEDED) {
            return report;
        }
        return new Report(
                report.pipeline(),
                report.runId(),
                Report.Status.FAILED,
                HeapWatch.CODE,
                "The run was filling the server's memory, so it was stopped for the sake of the others. To allow more, give its"
                        + " stage `isolation: process`, or start the server with JAVA_OPTS=-Xmx8g, for example.",
                report.started(),
                report.elapsed(),
                report.stages(),
                report.errorRows());
    }
}
