package io.stagecoach.api;

import org.jspecify.annotations.Nullable;

/** A failure that the user can mend. The run ends and shows the message, with no stack trace. */
public class StageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;
    private @Nullable String option;
    private int line;
    private int column;

    /**
     * @param code a stable name for this kind of failure, such as {@code table-missing}
     * @param message the cause in the user's terms, and what to do
     */
    public StageException(String code, String message) {
        this(code, message, null);
    }

    public StageException(String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** Blames one option, so that the message points at its line in the pipeline file. */
    public StageException atOption(String name) {
        option = name;
        return this;
    }

    /** Blames a place in an option's text, such as a script. Lines and columns count from 1. */
    public StageException atOption(String name, int textLine, int textColumn) {
        line = textLine;
        column = textColumn;
        return atOption(name);
    }

    /** The line that is blamed in the option's text, or 0. */
    public int line() {
        return line;
    }

    /** The column that is blamed in the option's text, or 0. */
    public int column() {
        return column;
    }

    public String code() {
        return code;
    }

    public @Nullable String option() {
        return option;
    }
}
