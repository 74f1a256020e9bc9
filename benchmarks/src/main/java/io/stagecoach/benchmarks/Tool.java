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
    default boolean takesPartIn(Workload workload) {
        return workload.goal() == Workload.Goal.SPEED;
    }

    /**
     * Writes the job's files and returns the command that runs it. Called only when nothing is missing.
     *
     * @param directory this tool's own for the whole benchmark, and the command's working directory
     */
    Command prepare(Job job, Path directory) throws IOException;

    enum Role {
        /** The database's own client, which converts nothing. */
        FLOOR,
        SUBJECT,
        PEER
    }
}
