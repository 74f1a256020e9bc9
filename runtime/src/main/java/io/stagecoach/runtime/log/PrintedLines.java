package io.stagecoach.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what stages print into lines of their logs. A host makes it its {@code System.out} and {@code System.err}. */
public final class PrintedLines extends OutputStream {
    private static final int MAX_LINE_BYTES = 1 << 20;

    // These belong to one runtime, of which a process may have several.
    @SuppressWarnings("ThreadLocalUsage")
    private final InheritableThreadLocal<System.@Nullable Logger> speaker = new InheritableThreadLocal<>();

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<ByteArrayOutputStream> unfinished = ThreadLocal.withInitial(ByteArrayOutputStream::new);

    private volatile System.Logger fallback;

    /** @param fallback gets what is printed on threads that belong to no stage */
    public PrintedLines(System.Logger fallback) {
        this.fallback = fallback;
    }

    /** Names the log for threads that belong to no stage, such as a shared pool's: that of the latest run. */
    public void fallBackOn(System.Logger log) {
        fallback = log;
    }

    /** Sends what this thread, and those it starts, print to the given log. Returns the one it replaces. */
    public System.@Nullable Logger speakAs(System.@Nullable Logger log) {
        if (unfinished.get().size() > 0) {
            endLine();
        }
        System.Logger before = speaker.get();
        speaker.set(log);
        return before;
    }

    @Override
    public void write(int value) {
        if (value == '\n' || unfinished.get().size() >= MAX_LINE_BYTES) {
            endLine();
        }
        if (value != '\n' && value != '\r') {
            unfinished.get().write(value);
        }
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int index = offset; index < offset + length; index++) {
            write(bytes[index]);
        }
    }

    private void endLine() {
        String line = unfinished.get().toString(UTF_8);
        unfinished.remove();
        currentLog().log(Level.INFO, line);
    }

    /** The log of the stage that this thread works for. */
    System.@Nullable Logger speaker() {
        return speaker.get();
    }

    private System.Logger currentLog() {
        return Objects.requireNonNullElse(speaker.get(), fallback);
    }

    /** A stream for {@code System.setOut} and {@code setErr}. */
    public PrintStream printer() {
        return new Printer(this);
    }

    /** Lets {@link JdkLogging}, which the JDK creates, find the log. */
    static final class Printer extends PrintStream {
        private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

        private final PrintedLines lines;

        private Printer(PrintedLines lines) {
            super(lines, false, UTF_8);
            this.lines = lines;
        }

        /** As for an exception that is logged, only the first line of a printed stack trace shows by default. */
        @Override
        public void println(@Nullable Object line) {
            if (CALLERS.getCallerClass().getNestHost() != Throwable.class) {
                super.println(line);
                return;
            }
            Level level = line instanceof Throwable ? Level.INFO : Level.DEBUG;
            for (String part : String.valueOf(line).lines().toList()) {
                speaker().log(level, part);
                level = Level.DEBUG;
            }
        }

        System.Logger speaker() {
            return lines.currentLog();
        }
    }
}
