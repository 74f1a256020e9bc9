package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.log.LogSink;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;

/** The process's standard output, for data, and its standard error, for messages and one line of live progress. */
final class Console implements LogSink {
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final OutputStream data;
    private final PrintStream messages;
    private final boolean terminal;
    private String status = "";

    Console(OutputStream data, PrintStream messages, boolean terminal) {
        this.data = data;
        this.messages = messages;
        this.terminal = terminal;
    }

    /** The launcher knows whether standard error is a terminal; Java can't tell. */
    static Console ofProcess() {
        return new Console(
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("stagecoach.terminal"));
    }

    OutputStream data() {
        return data;
    }

    PrintStream messages() {
        return messages;
    }

    boolean isTerminal() {
        return terminal;
    }

    /** Writes a line of a command's answer to standard output. */
    void print(String text) {
        new PrintStream(data, true, UTF_8).println(harmless(text));
    }

    /** Writes a message as it is. */
    synchronized void say(String text) {
        messages.print((status.isEmpty() ? "" : CLEAR_LINE) + harmless(text) + "\n" + status);
    }

    @Override
    public void log(Level level, String stage, String message) {
        say((terminal ? "" : Instant.now().truncatedTo(ChronoUnit.SECONDS) + " ")
                + (level == Level.INFO ? "" : level.getName().toLowerCase(Locale.ROOT) + ": ")
                + (stage.isEmpty() ? "" : stage + ": ")
                + message);
    }

    /** Replaces the terminal's last line; empty text removes it. */
    synchronized void showStatus(String line) {
        if (terminal && !line.equals(status)) {
            status = line;
            messages.print(CLEAR_LINE + line);
        }
    }

    /** Values come from anywhere, and must not be able to steer the terminal. */
    static String harmless(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char unit = text.charAt(index);
            if (Character.isISOControl(unit) && unit != '\n' && unit != '\t') {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) unit));
            } else {
                shown.append(unit);
            }
        }
        return shown.toString();
    }
}
