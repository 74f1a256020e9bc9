package io.stagecoach.testservers;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.images.builder.Transferable;

/** Starts servers with Testcontainers. */
final class Containers {
    private Containers() {}

    static Server postgres(Durability durability) {
        String password = UUID.randomUUID().toString();
        GenericContainer<?> container = new GenericContainer<>("postgres:15");
        container.withEnv(Map.of("POSTGRES_USER", Address.USER, "POSTGRES_PASSWORD", password));
        return start(container, Engine.POSTGRES, LocalPostgres.options(durability), password);
    }

    static Server mysql(Durability durability) {
        String password = UUID.randomUUID().toString();
        GenericContainer<?> container = new GenericContainer<>("mysql:8.4");
        container.withEnv("MYSQL_RANDOM_ROOT_PASSWORD", "yes");
        container.withCopyToContainer(
                Transferable.of(LocalMysql.createAccount(password)), "/docker-entrypoint-initdb.d/account.sql");
        return start(container, Engine.MYSQL, LocalMysql.options(durability), password);
    }

    private static Server start(GenericContainer<?> container, Engine engine, List<String> options, String password) {
        int port = engine.defaultPort();
        PortBinding onLoopback = new PortBinding(Ports.Binding.bindIp(Address.LOOPBACK), ExposedPort.tcp(port));
        container.addExposedPort(port);
        container.withCreateContainerCmdModifier(
                command -> Objects.requireNonNull(command.getHostConfig()).withPortBindings(onLoopback));
        container.setCommand(options.toArray(String[]::new));
        return Workspace.start(workspace -> {
            workspace.onClose(container::stop);
            container.start();
            Address address = Address.loopback(engine, container.getMappedPort(port), password);
            workspace.awaitLogin(address, container::isRunning);
            return address;
        });
    }
}
