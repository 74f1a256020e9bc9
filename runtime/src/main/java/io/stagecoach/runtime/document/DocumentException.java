package io.stagecoach.runtime.document;

/** A document is malformed, or lacks what its reader needs. */
public final class DocumentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Position position;

    public DocumentException(String message, Position position) {
        super(message);
        this.position = position;
    }

    public Position position() {
        return position;
    }
}
