package io.stagecoach.runtime.pipeline;

import io.stagecoach.runtime.library.Descriptor;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Refuses a source whose pattern of paths matches a file that the same pipeline writes. */
final class Loops {
    private Loops() {}

    static void refuse(List<StageNode> stages, Problems problems) {
        for (StageNode source : stages) {
            for (StageNode target : stages) {
                if (source.kind() == Descriptor.Kind.SOURCE && target.kind() == Descriptor.Kind.TARGET) {
                    target.options().forEach((option, written) -> {
                        if (source.options().values().stream().anyMatch(read -> matches(read, written))) {
                            problems.add(
                                    target.positionOf(option),
                                    "\"" + source.id() + "\" would read this file on the next run, and repeat its rows."
                                            + " Write it where that stage's pattern does not match.");
                        }
                    });
                }
            }
        }
    }

    /** Rewriting one file in place is no loop. */
    private static boolean matches(Object read, Object written) {
        try {
            return read instanceof Path pattern
                    && written instanceof Path file
                    && !pattern.equals(file)
                    && file.getFileSystem().getPathMatcher("glob:" + pattern).matches(file);
        } catch (PatternSyntaxException noPattern) {
            return false;
        }
    }
}
