package io.stagecoach.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Apache SeaTunnel on its own engine in local mode. The installation needs both JDBC drivers in {@code lib}, and connector-kafka for that workload. */
final class SeaTunnel implements Tool {
    private static final String STARTER = "starter/seatunnel-starter.jar";

    private final Optional<Path> home;
    private final int streams;

    /** @param streams more than one is tried for Kafka and for the upsert, where a stream mostly waits for the server */
    SeaTunnel(Installations installations, int streams) {
        this.streams = streams;
        home = installations.home("SEATUNNEL_HOME", STARTER);
    }

    @Override
    public String id() {
        return split() ? "seatunnel-" + streams : "seatunnel";
    }

    @Override
    public String templates() {
        return "seatunnel";
    }

    @Override
    public boolean takesPartIn(Workload workload, boolean intoGreenplum) {
        return (workload == Workload.UPSERT || workload == Workload.KAFKA)
                ? !intoGreenplum
                : !split() && Tool.super.takesPartIn(workload, intoGreenplum);
    }

    boolean split() {
        return streams > 1;
    }

    @Override
    public Role role() {
        return Role.PEER;
    }

    @Override
    public Optional<String> missing() {
        return home.isPresent() ? Optional.empty() : Optional.of("SEATUNNEL_HOME names no installation");
    }

    @Override
    public Command prepare(Job job, Path directory) throws IOException {
        Path installation = home.orElseThrow();
        return Command.of(
                Installations.java(),
                "-Xmx1g",
                "-Dhazelcast.config=" + Templates.write(this, "hazelcast.yaml", job, directory),
                "-Dhazelcast.client.config=" + Templates.write(this, "hazelcast-client.yaml", job, directory),
                "-Dseatunnel.config=" + Templates.write(this, "seatunnel.yaml", job, directory),
                "-classpath",
                installation.resolve("lib/*") + File.pathSeparator + installation.resolve(STARTER),
                "org.apache.seatunnel.core.starter.seatunnel.SeaTunnelClient",
                "--master",
                "local",
                "--config",
                Templates.write(this, "job.conf", job, directory));
    }
}
