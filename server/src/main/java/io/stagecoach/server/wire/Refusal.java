package io.stagecoach.server.wire;

import io.stagecoach.runtime.document.DocumentException;

/** A request that is not carried out, with its HTTP status and a message for the user. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String code;

    public Refusal(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    public static Refusal badRequest(String message) {
        return new Refusal(400, "bad-request", message);
    }

    public static Refusal notFound(String message) {
        return new Refusal(404, "not-found", message);
    }

    public static Refusal conflict(String code, String message) {
        return new Refusal(409, code, message);
    }

    public static Refusal tooLarge(String message) {
        return new Refusal(413, "too-large", message);
    }

    /** For a mistake in a pipeline's text. */
    public static Refusal ofText(String code, String lead, DocumentException mistake) {
        int line = mistake.position().line();
        return new Refusal(422, code, lead + (line > 0 ? " (line " + line + ")" : "") + ": " + mistake.getMessage());
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }
}
