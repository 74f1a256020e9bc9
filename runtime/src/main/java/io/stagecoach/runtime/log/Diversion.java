package io.stagecoach.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Filter;
import java.util.logging.Handler;
import java.util.logging.Logger;

/**
 * Takes what stages print and log out of the output of a process that is not the runtime's own. What other threads
 * write stays there, without the secrets.
 */
public final class Diversion implements AutoCloseable {
    private final PrintedLines lines;
    private final Secrets secrets;
    private final List<Runnable> undoing = new ArrayList<>();

    public Diversion(PrintedLines lines, Secrets secrets) {
        this.lines = lines;
        this.secrets = secrets;
        divert(() -> System.out, System::setOut);
        divert(() -> System.err, System::setErr);
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            Filter before = handler.getFilter();
            replace(handler::getFilter, handler::setFilter, record -> {
                System.Logger speaker = lines.speaker();
                if (speaker != null) {
                    JdkLogging.Records.publish(record, speaker);
                }
                return speaker == null && (before == null || before.isLoggable(record));
            });
        }
    }

    private void divert(Supplier<PrintStream> get, Consumer<PrintStream> set) {
        PrintStream before = get.get();
        OutputStream fork = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                String text = new String(bytes, offset, length, UTF_8);
                if (lines.speaker() != null) {
                    lines.write(bytes, offset, length);
                } else if (secrets.mask(text).equals(text)) {
                    before.write(bytes, offset, length);
                } else {
                    before.print(secrets.mask(text));
                }
            }

            @Override
            public void flush() {
                before.flush();
            }
        };
        replace(get, set, new PrintStream(fork, true, UTF_8));
    }

    /** Another job may have wrapped the replacement by the end, which then stays. */
    private <T> void replace(Supplier<T> get, Consumer<T> set, T replacement) {
        T before = get.get();
        set.accept(replacement);
        undoing.add(() -> {
            if (replacement.equals(get.get())) {
                set.accept(before);
            }
        });
    }

    @Override
    public void close() {
        undoing.forEach(Runnable::run);
    }
}
