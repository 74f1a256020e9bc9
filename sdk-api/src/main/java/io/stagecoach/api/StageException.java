package io.stagecoach.api;

import org.jspecify.annotations.Nullable;

/** A failure that the user can mend. The run ends and shows the message, with no stack trace. */
public class StageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;
    private @Nullable String option;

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

    public String code() {
        return code;
    }

    public @Nullable String option() {
        return option;
    }
}
