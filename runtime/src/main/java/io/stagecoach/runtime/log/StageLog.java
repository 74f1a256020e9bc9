package io.stagecoach.runtime.log;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** The logger of one stage, or of a run itself: it masks secrets and tags each message. */
public final class StageLog implements System.Logger {
    private final LogSink sink;
    private final Level threshold;
    private final Secrets secrets;
    private final String stage;

    public StageLog(LogSink sink, Level threshold, Secrets secrets, String stage) {
        this.sink = sink;
        this.threshold = threshold;
        this.secrets = secrets;
        this.stage = stage;
    }

    @Override
    public String getName() {
        return stage;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level.getSeverity() >= threshold.getSeverity();
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String message, @Nullable Throwable thrown) {
        StringWriter text = new StringWriter().append(message);
        if (thrown != null && isLoggable(Level.DEBUG)) {
            thrown.printStackTrace(new PrintWriter(text.append('\n')));
        } else if (thrown != null) {
            text.append(": ").append(thrown.toString());
        }
        write(level, text.toString().stripTrailing());
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String format, Object @Nullable ... arguments) {
        write(
                level,
                arguments == null || arguments.length == 0
                        ? String.valueOf(format)
                        : new MessageFormat(format, Locale.ROOT).format(arguments));
    }

    private void write(Level level, String message) {
        if (isLoggable(level)) {
            sink.log(level, stage, secrets.mask(message));
        }
    }
}
