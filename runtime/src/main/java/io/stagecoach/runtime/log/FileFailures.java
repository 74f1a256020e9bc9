package io.stagecoach.runtime.log;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Says why a file operation failed, in words; the JDK's own message is often only the path. */
public final class FileFailures {
    private FileFailures() {}

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        } else if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        } else if (failure instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        } else if (failure instanceof FileSystemException refusal && refusal.getReason() != null) {
            return refusal.getReason();
        }
        return failure.getClass() == IOException.class ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
