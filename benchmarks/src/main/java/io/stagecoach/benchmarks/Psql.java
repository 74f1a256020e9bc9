package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The floor: a pipe of binary COPY between two psql processes, or {@code \copy} for a file. */
final class Psql implements Tool {
    private final Optional<Path> program;

    Psql(Installations installations) {
        program = installations.onPath("psql");
    }

    @Override
    public String id() {
        return "psql";
    }

    @Override
    public Role role() {
        return Role.FLOOR;
    }

    @Override
    public Optional<String> missing() {
        return program.isPresent() ? Optional.empty() : Optional.of("psql is not on PATH");
    }

    @Override
    public boolean takesPartIn(Workload workload) {
        return Tool.super.takesPartIn(workload) && workload.origin() != Workload.Origin.MYSQL;
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        return Command.of("sh", Templates.write(this, "load.sh", job, directory))
                .with(Map.of(
                        "PSQL", program.orElseThrow().toString(),
                        "FILE", job.file().toString(),
                        "SOURCE_PASSWORD", job.source().database().password(),
                        "TARGET_PASSWORD", job.target().database().password()));
    }
}
