package io.stagecoach.runtime.isolation;

/**
 * The process of an isolated library did not start, or has been lost. It is no {@code StageException}, which from a
 * commit would say that nothing was committed.
 */
public final class ChildFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String code;
    private final String advice;

    ChildFailure(String code, String message, String advice) {
        super(message);
        this.code = code;
        this.advice = advice;
    }

    public String code() {
        return code;
    }

    /** What the user can do, or empty. */
    public String advice() {
        return advice;
    }
}
