package io.stagecoach.stage.script.kettle;

/** What {@code processRow} declares. One that it throws rejects the row. */
public class KettleException extends Exception {
    private static final long serialVersionUID = 1;

    public KettleException(String message) {
        super(message);
    }

    public KettleException(Throwable cause) {
        super(cause);
    }

    public KettleException(String message, Throwable cause) {
        super(message, cause);
    }
}
