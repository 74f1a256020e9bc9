package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.StageException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Points what is wrong with an option at its line in the pipeline. */
public final class Options {
    private Options() {}

    /** What the reader gives, unless it throws {@link IllegalArgumentException}. */
    public static <T> T read(String option, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IllegalArgumentException e) {
            throw new StageException("bad-option", String.valueOf(e.getMessage()), e).atOption(option);
        }
    }

    /** @throws IllegalArgumentException if two of the fields that a stage adds have one name */
    public static void requireDistinct(Stream<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw new IllegalArgumentException("two of the added fields are named \"" + name + "\"");
            }
        });
    }
}
