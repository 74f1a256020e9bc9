package io.stagecoach.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Diverts what the threads of a run print, while every other thread keeps its standard streams. */
final class Printing {
    private static final InheritableThreadLocal<@Nullable PrintStream> DIVERTED = new InheritableThreadLocal<>();

    private static int runs;
    private static PrintStream out = System.out;
    private static PrintStream err = System.err;

    private Printing() {}

    /** Starts to divert for one more run, and returns the real standard output. */
    static synchronized PrintStream begin() {
        if (runs++ == 0) {
            out = System.out;
            err = System.err;
            System.setOut(switching(out));
            System.setErr(switching(err));
        }
        return out;
    }

    static synchronized void end() {
        if (--runs == 0) {
            System.setOut(out);
            System.setErr(err);
        }
    }

    /** Sends what this thread prints, and those that it starts, to {@code stream}. */
    static void divert(PrintStream stream) {
        DIVERTED.set(stream);
    }

    private static PrintStream switching(PrintStream usual) {
        OutputStream switched = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                PrintStream diverted = DIVERTED.get();
                (diverted == null ? usual : diverted).write(bytes, offset, length);
            }
        };
        return new PrintStream(switched, true, UTF_8);
    }
}
