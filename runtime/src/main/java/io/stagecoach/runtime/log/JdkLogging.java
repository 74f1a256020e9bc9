package io.stagecoach.runtime.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * Sets {@code java.util.logging} up to write to the log of the stage that speaks. {@code System.Logger}, and SLF4J in a
 * library without a binding, end there too.
 */
public final class JdkLogging {
    private static final String SETTING = "java.util.logging.config.class";

    /** The JDK calls this when logging is first used. */
    public JdkLogging() throws IOException {
        // The JDK's own debug messages hold requests' headers, with credentials that no option names.
        String settings = "handlers=" + Records.class.getName() + "\nsun.level=INFO\njdk.level=INFO\njava.level=INFO";
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(settings.getBytes(UTF_8)));
    }

    /** Must come before any logging. It leaves a configuration alone that the JVM's options name. */
    public static void select() {
        if (System.getProperty(SETTING) == null && System.getProperty("java.util.logging.config.file") == null) {
            System.setProperty(SETTING, JdkLogging.class.getName());
        }
    }

    public static void showDebugMessages() {
        Logger.getLogger("").setLevel(java.util.logging.Level.FINE);
    }

    /** Hands each record to the {@link PrintedLines} behind {@code System.err}. */
    public static final class Records extends Handler {
        private static final SimpleFormatter FORMATTER = new SimpleFormatter();

        @Override
        public void publish(LogRecord record) {
            if (System.err instanceof PrintedLines.Printer printer) {
                publish(record, printer.speaker());
            } else {
                System.err.println(FORMATTER.formatMessage(record));
            }
        }

        static void publish(LogRecord record, System.Logger log) {
            log.log(levelOf(record.getLevel().intValue()), FORMATTER.formatMessage(record), record.getThrown());
        }

        private static Level levelOf(int severity) {
            for (Level level : List.of(Level.ERROR, Level.WARNING, Level.INFO)) {
                if (severity >= level.getSeverity()) {
                    return level;
                }
            }
            return Level.DEBUG;
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
