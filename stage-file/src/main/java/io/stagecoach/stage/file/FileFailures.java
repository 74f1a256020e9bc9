package io.stagecoach.stage.file;

import io.stagecoach.api.StageException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Puts failures of the file system in the user's terms. */
final class FileFailures {
    private FileFailures() {}

    static StageException reading(Object file, IOException e) {
        return new StageException("file-unreadable", "can't read " + file + ": " + cause(e) + ".", e);
    }

    static StageException writing(Object file, IOException e) {
        if (e instanceof CharacterCodingException) {
            return new StageException(
                            "bad-encoding",
                            "can't write " + file
                                    + ": a value has a character that the `encoding` lacks. UTF-8 has them all.",
                            e)
                    .atOption("encoding");
        }
        return new StageException("file-unwritable", "can't write " + file + ": " + cause(e) + ".", e);
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return e.getMessage() + " does not exist";
        } else if (e instanceof AccessDeniedException) {
            return "permission for " + e.getMessage() + " was denied";
        } else if (e instanceof EOFException) {
            return "the compressed data is cut short";
        }
        return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
    }
}
