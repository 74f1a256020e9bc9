package io.stagecoach.stage.file;

import io.stagecoach.api.Split;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What tells a file from what it becomes when it is changed. A file's split holds it, and a stream's has none. */
record FileVersion(long size, long modified) {
    private static final String KEY = "version";

    static FileVersion of(BasicFileAttributes attributes) {
        return new FileVersion(attributes.size(), attributes.lastModifiedTime().toMillis());
    }

    static FileVersion of(Path path) throws IOException {
        return of(Files.readAttributes(path, BasicFileAttributes.class));
    }

    static @Nullable FileVersion of(Split split) {
        String text = split.values().get(KEY);
        if (text == null) {
            return null;
        }
        int at = text.indexOf('@');
        return new FileVersion(Long.parseLong(text.substring(0, at)), Long.parseLong(text.substring(at + 1)));
    }

    Map<String, String> splitValues() {
        return Map.of(KEY, size + "@" + modified);
    }

    /** Throws unless the file is still this version. */
    void require(Path path) throws IOException {
        FileVersion now = of(path);
        if (now.size != size || now.modified != modified) {
            throw new StageException(
                    "file-changed",
                    path + " has changed since this run began, so its rows can't be told from those already read."
                            + " Run again when it is whole. If the run has committed, that takes --restart, which reads all"
                            + " rows again and so repeats those already committed.");
        }
    }
}
