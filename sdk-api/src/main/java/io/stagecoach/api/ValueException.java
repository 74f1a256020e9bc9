package io.stagecoach.api;

/** A value can't be had as the type that was asked for. Catch it to reject the row; otherwise it fails the run. */
public final class ValueException extends StageException {
    /** The code of this exception, and of a row that is rejected for it. */
    public static final String CODE = "bad-value";

    private static final long serialVersionUID = 1;

    public ValueException(String message) {
        super(CODE, message);
    }
}
