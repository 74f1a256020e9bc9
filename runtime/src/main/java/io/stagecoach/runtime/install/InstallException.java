package io.stagecoach.runtime.install;

/** The archive or the library that was named won't do. The message says why, and nothing was changed. */
public final class InstallException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InstallException(String message) {
        super(message);
    }
}
