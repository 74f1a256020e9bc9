package io.stagecoach.jdbc.writing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Facts that a writer leaves for the rest of the run: for the writers after an outage, and for the run instance. */
record RunNotes(Context context) {
    void add(String fact) {
        try {
            Files.writeString(file(fact), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean has(String fact) {
        return Files.exists(file(fact));
    }

    private Path file(String fact) {
        return context.scratchFolder().resolve("note-" + UUID.nameUUIDFromBytes(fact.getBytes(UTF_8)));
    }
}
