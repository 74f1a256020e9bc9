package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** pgloader, loading data only. */
final class Pgloader implements Tool {
    private final Optional<Path> program;

    Pgloader(Installations installations) {
        program = installations.onPath("pgloader");
    }

    @Override
    public String id() {
        return "pgloader";
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return program.isPresent() ? Optional.empty() : Optional.of("pgloader is not on PATH");
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        return Command.of(
                program.orElseThrow().toString(),
                "--dynamic-space-size",
                "4096",
                "--root-dir",
                directory + "/",
                Templates.write(this, "job.load", job, directory));
    }
}
