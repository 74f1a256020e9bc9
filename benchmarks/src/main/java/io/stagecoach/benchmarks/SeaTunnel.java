package io.stagecoach.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Apache SeaTunnel on its own engine in local mode. The installation needs both JDBC drivers in {@code lib}. */
final class SeaTunnel implements Tool {
    private static final String STARTER = "starter/seatunnel-starter.jar";

    private final Optional<Path> home;

    SeaTunnel(Installations installations) {
        home = installations.home("SEATUNNEL_HOME", STARTER);
    }

    @Override
    public String id() {
        return "seatunnel";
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
