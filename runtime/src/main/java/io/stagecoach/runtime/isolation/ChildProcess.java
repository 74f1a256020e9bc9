package io.stagecoach.runtime.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.log.FileFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts a child, holds it to its memory cap, ends it, and knows why it ended. */
final class ChildProcess {
    private static final int WATCH_MILLIS = 250;
    private static final int EXIT_MILLIS = 2000;
    private static final int LAST_WORDS_BYTES = 1000;
    private static final int SIGNALLED = 128;

    private final Plan plan;
    private final CompletableFuture<ChildFailure> ending = new CompletableFuture<>();
    private final Thread keeper;
    private volatile @Nullable Process process;
    private volatile @Nullable ChildFailure killedFor;
    private volatile boolean connected;
    private volatile String lastWords = "";

    ChildProcess(Plan plan, ChildCommand command) {
        this.plan = plan;
        // The kernel kills the child when the thread that started it ends, so that thread does nothing else.
        this.keeper = daemon("keeper", () -> ending.complete(keep(command)));
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, "stagecoach-isolation-" + name);
        thread.setDaemon(true);
        return thread;
    }

    void start() {
        keeper.start();
    }

    /** Takes the place of {@link #start}. */
    void refuse(ChildFailure reason) {
        ending.complete(reason);
    }

    /** Notes that the JVM has come up, so that an exit is no longer bubblewrap's refusal. */
    void markConnected() {
        connected = true;
    }

    boolean hasEnded() {
        return ending.isDone();
    }

    ChildFailure failure(String code, String what, String advice) {
        return new ChildFailure(
                code, "the process of library \"" + plan.library().id() + "\" " + what, advice);
    }

    /** Kills the child, unless it has ended, and returns the first reason for its end. */
    ChildFailure kill(ChildFailure reason) {
        synchronized (this) {
            killedFor = killedFor == null ? reason : killedFor;
            if (process != null) {
                process.toHandle().destroyForcibly();
            }
        }
        return ending.join();
    }

    /** Gives the child a moment to end by itself, and returns why it ended. */
    ChildFailure awaitEnd() {
        ChildFailure own = ending.copy()
                .completeOnTimeout(null, EXIT_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        return own == null ? kill(failure("child-failed", "has closed its connection", "")) : own;
    }

    /** Interrupts the child's thread on a line, if it is still in the given call. */
    synchronized void interrupt(int line, int call) {
        try {
            OutputStream control = Objects.requireNonNull(process).getOutputStream();
            control.write(ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(line)
                    .putInt(call)
                    .array());
            control.flush();
        } catch (IOException ended) {
            // The caller's own line has ended too.
        }
    }

    /** Has the child exit, and returns once no process of it is left. */
    void stop() {
        Process running = process;
        try {
            if (running != null && connected) {
                running.getOutputStream().close();
                ChildFailure unused = awaitEnd();
            }
        } catch (IOException ended) {
            // It is killed below, if it has not.
        }
        ChildFailure unused = kill(failure("child-failed", "was stopped", ""));
    }

    private ChildFailure keep(ChildCommand command) {
        try {
            Process started = command.builder().redirectErrorStream(true).start();
            process = started;
            Thread listener = daemon("output", () -> listen(started.getInputStream()));
            listener.start();
            do {
                if (killedFor == null && kilobytesOf(started) > plan.memory().megabytes() * 1024) {
                    killedFor = outOfMemory();
                }
                if (killedFor != null) {
                    started.toHandle().destroyForcibly();
                }
            } while (!started.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS));
            // The output ends when the last process of the namespace is gone.
            listener.join(EXIT_MILLIS);
            return Objects.requireNonNullElseGet(killedFor, () -> explain(started.exitValue()));
        } catch (IOException e) {
            return notStarted(
                    e instanceof FileSystemException file
                            ? file.getFile() + ": " + FileFailures.reason(e)
                            : String.valueOf(e.getMessage()),
                    "");
        } catch (InterruptedException | RuntimeException | Error e) {
            return notStarted(e.toString(), "");
        }
    }

    ChildFailure notStarted(String reason, String advice) {
        return new ChildFailure(
                "no-isolation",
                "library \"" + plan.library().id() + "\" must be isolated and can't be, so it is not run: " + reason,
                advice);
    }

    private ChildFailure explain(int status) {
        String said = lastWords.replaceAll("\\p{Cntrl}+", " ").strip();
        if (!connected) {
            return notStarted(
                    said.isEmpty() ? "bubblewrap ended with status " + status : said,
                    said.startsWith("bwrap:")
                            ? "Bubblewrap needs user namespaces, which a container or a security module may block."
                            : "");
        } else if (said.contains("OutOfMemoryError")) {
            return outOfMemory();
        }
        String how =
                status > SIGNALLED ? "was ended by signal " + (status - SIGNALLED) : "exited with status " + status;
        return failure("child-failed", how + (said.isEmpty() ? "" : " (" + said + ")"), "");
    }

    private ChildFailure outOfMemory() {
        return failure(
                "out-of-memory",
                "ran out of its " + plan.memory().megabytes() + " MB of memory",
                "Its cap is the lowest of the stages' `isolation: {memory: ...}` and the policy's `isolate` blocks.");
    }

    /** Keeps the end of what the JVM, native code or bubblewrap print. */
    private void listen(InputStream output) {
        byte[] bytes = new byte[LAST_WORDS_BYTES];
        try {
            for (int count = output.read(bytes); count >= 0; count = output.read(bytes)) {
                String words = lastWords + new String(bytes, 0, count, UTF_8);
                // Whole lines are dropped, since part of a secret would not be masked.
                int cut =
                        words.length() <= LAST_WORDS_BYTES ? 0 : words.indexOf('\n', words.length() - LAST_WORDS_BYTES);
                lastWords = cut < 0 ? "" : words.substring(cut);
            }
        } catch (IOException ended) {
            // What has been read is all there is.
        }
    }

    /** The memory of the child and of any programs that it has started, without the files that they map. */
    private static long kilobytesOf(Process child) {
        long kilobytes = 0;
        for (ProcessHandle member : child.descendants().toList()) {
            try {
                for (String line :
                        Files.readAllLines(Path.of("/proc/" + member.pid() + "/status"), StandardCharsets.ISO_8859_1)) {
                    if (line.startsWith("RssAnon:") || line.startsWith("RssShmem:") || line.startsWith("VmSwap:")) {
                        kilobytes += Long.parseLong(line.substring(line.indexOf(':') + 1, line.length() - 2)
                                .strip());
                    }
                }
            } catch (IOException ended) {
                // It holds none any more.
            }
        }
        return kilobytes;
    }
}
