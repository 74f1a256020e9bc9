package io.stagecoach.testservers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** Decides whether to use containers. */
final class Docker {
    private Docker() {}

    /** True for an engine on this machine: a remote one could not keep a server on our loopback interface. */
    static boolean answers() {
        return mayBePresent()
                && DockerClientFactory.instance().isDockerAvailable()
                && "localhost".equals(DockerClientFactory.instance().dockerHostIpAddress());
    }

    /** Testcontainers is slow and loud in finding no engine, so it is asked only where there is a sign of one. */
    private static boolean mayBePresent() {
        String home = System.getProperty("user.home");
        return System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", "/run"), "docker.sock"),
                                Path.of(home, ".docker", "run", "docker.sock"),
                                Path.of(home, ".docker", "desktop", "docker.sock"),
                                Path.of(home, "AppData", "Local", "Docker"))
                        .anyMatch(Files::exists);
    }
}
