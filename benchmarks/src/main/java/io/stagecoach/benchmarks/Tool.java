package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A program under test, in its fastest fair configuration. */
interface Tool {
    /** The name in {@code --tools} and in the report. */
    String id();

    Role role();

    /** What the user must provide before this tool can run, if anything. */
    Optional<String> missing();

    /** Whether the report has a line for this tool and workload. */
    default boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return workload.goal() == Workload.Goal.SPEED && !intoGreenplum;
    }

    /** Which of the workload's rows the tool gets. */
    default Input input() {
        return Input.ALL;
    }

    /** The folder of the tool's templates. */
    default String templates() {
        return id();
    }

    /**
     * Writes the job's files and returns the command that runs it. Called only when nothing is missing.
     *
     * @param directory this tool's own for the whole benchmark, and the command's working directory
     */
    Command prepare(Job job, Path directory) throws IOException;

    enum Input {
        ALL,
        /** A twentieth, for a tool that would take minutes. */
        SAMPLE,
        /** As many rows, of which the server refuses none. */
        CLEAN,
        /** All, from a file in the format of binary COPY. */
        BINARY_FILE
    }

    enum Role {
        /** The database's own client, which converts nothing, or the same load without its difficulty. */
        FLOOR,
        SUBJECT,
        PEER
    }
}
