package io.stagecoach.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Apache Hop with its PostgreSQL bulk loader, or its insert/update for an upsert. The installation needs MariaDB's driver in {@code lib/jdbc}. */
final class Hop implements Tool {
    private static final String LAUNCHER = "hop-run.sh";

    /** As fast as the default collector or faster, in half the memory. */
    private static final String OPTIONS = "-Xmx2g -XX:+UseSerialGC -DHOP_BATCHING_ROWSET=Y";

    /** Room to sort two million rows twice over without spilling. */
    private static final String STEP_OPTIONS = "-Xms8g -Xmx8g -XX:+UseParallelGC -DHOP_BATCHING_ROWSET=Y";

    private static final List<String> CONFIGURATION = List.of(
            "metadata/rdbms/source.json",
            "metadata/rdbms/target.json",
            "metadata/pipeline-run-configuration/local.json");

    private final Optional<Path> home;

    Hop(Installations installations) {
        home = installations.home("HOP_HOME", LAUNCHER);
    }

    @Override
    public String id() {
        return "hop";
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return home.isPresent() ? Optional.empty() : Optional.of("HOP_HOME names no installation");
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return (workload == Workload.UPSERT || workload.goal() == Workload.Goal.STEP)
                ? !intoGreenplum
                : Tool.super.takesPartIn(workload, intoGreenplum);
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        for (String file : CONFIGURATION) {
            Templates.write(this, file, job, directory);
        }
        String pipeline = Templates.write(
                this, job.hasStep() ? "step.hpl" : job.upsert() ? "upsert.hpl" : "load.hpl", job, directory);
        return Command.of(home.orElseThrow().resolve(LAUNCHER).toString(), "--file=" + pipeline, "--runconfig=local")
                .with(Map.of(
                        "HOP_OPTIONS",
                        job.hasStep() ? STEP_OPTIONS : OPTIONS,
                        "HOP_CONFIG_FOLDER",
                        directory.toString(),
                        "HOP_AUDIT_FOLDER",
                        directory.resolve("audit").toString()));
    }
}
