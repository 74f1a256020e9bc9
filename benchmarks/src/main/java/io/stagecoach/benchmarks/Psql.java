package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The floor: a pipe of binary COPY between two psql processes, or {@code \copy} for a file. An upsert stays inside the server. */
final class Psql implements Tool {
    private final Optional<Path> program;
    private final Input input;

    Psql(Installations installations, Input input) {
        this.input = input;
        program = installations.onPath("psql");
    }

    @Override
    public String id() {
        return fromBinaryFile() ? "psql-file" : "psql";
    }

    @Override
    public String templates() {
        return "psql";
    }

    @Override
    public Input input() {
        return input;
    }

    boolean fromBinaryFile() {
        return input == Input.BINARY_FILE;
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
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        if (fromBinaryFile()) {
            return intoGreenplum && workload == Workload.TABLE_COPY;
        }
        return workload == Workload.UPSERT
                ? !intoGreenplum
                : workload.goal() == Workload.Goal.SPEED && workload.origin() != Workload.Origin.MYSQL;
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
