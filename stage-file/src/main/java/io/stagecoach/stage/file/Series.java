package io.stagecoach.stage.file;

import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Files in one folder, of which each run writes another.
 *
 * @param prefix what the files' names start with; two underscores and a random part follow
 * @param earlier what becomes of the other files whose names start with the prefix
 */
public record Series(String prefix, @Default("keep") Earlier earlier) {
    private static final String SHARED_NAME = "file of the series";

    /** What becomes of the files of earlier runs. */
    public enum Earlier {
        KEEP,
        /** They are deleted once the new file is in place. */
        DELETE,
        /** The run does not start if there is one. */
        REFUSE
    }

    public Series {
        if (prefix.isEmpty() || prefix.contains("/")) {
            throw new IllegalArgumentException("the `prefix` of a series can't be empty, or hold a slash");
        }
    }

    /** Picks this run's name, on the run instance. */
    void check(Path folder, Load load, Context context) throws IOException {
        if (load.mode() != Load.Mode.ONCE) {
            throw new StageException("bad-option", "a `series` is for runs that commit once").atOption("series");
        }
        if (context.shared(SHARED_NAME).isEmpty()) {
            context.share(
                    SHARED_NAME, prefix + "__" + UUID.randomUUID().toString().replace('-', '_'));
        }
        List<Path> found = earlier == Earlier.REFUSE ? filesIn(folder) : List.of();
        if (!found.isEmpty()) {
            throw new StageException(
                            "file-exists",
                            found.get(0) + " exists, and no other file's name may start with \"" + prefix + "\".")
                    .atOption("series");
        }
    }

    Path fileIn(Path folder, Context context) {
        return folder.resolve(context.shared(SHARED_NAME).orElseThrow());
    }

    void publish(Path folder, Context context) throws IOException {
        Path own = fileIn(folder, context);
        if (earlier == Earlier.DELETE && Files.exists(own)) {
            for (Path file : filesIn(folder)) {
                if (!file.equals(own)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }

    private List<Path> filesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry ->
                            String.valueOf(entry.getFileName()).startsWith(prefix) && !Files.isDirectory(entry))
                    .sorted()
                    .toList();
        }
    }
}
