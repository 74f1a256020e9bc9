package io.stagecoach.security;

import java.nio.file.Path;

/** A policy file can't be read or holds a mistake. The message names the file, the line and the cause. */
public final class PolicyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    PolicyException(String file, int line, String problem) {
        super(file + ":" + line + ": " + problem);
    }

    PolicyException(Path file, String problem, Throwable cause) {
        super(file + ": " + problem, cause);
    }
}
