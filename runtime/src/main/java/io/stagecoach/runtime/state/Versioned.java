package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Json;
import java.util.function.Function;

/** Reads stored JSON that names its format's version. */
final class Versioned {
    private Versioned() {}

    static <T> T read(String what, byte[] bytes, int format, Function<Json, T> reader) {
        try {
            Json json = Json.read(bytes);
            if (json.number("format") > format) {
                throw new StageException("state-newer", what + " was written by a newer version of Stagecoach");
            }
            return reader.apply(json);
        } catch (DocumentException | IllegalArgumentException e) {
            throw new StageException("state-damaged", what + " is damaged: " + e.getMessage(), e);
        }
    }
}
