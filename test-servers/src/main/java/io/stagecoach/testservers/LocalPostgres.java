package io.stagecoach.testservers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Starts PostgreSQL as a child process. */
final class LocalPostgres {
    /** PostgreSQL refuses to run as root, so root runs it as the user "nobody". */
    private static final String NOBODY = "65534";

    private LocalPostgres() {}

    static Server installedOrEmbedded(Durability durability) {
        return Machine.find(Stream.concat(Machine.searchPath(), debianDirectories()), "postgres")
                .map(server -> Workspace.start(workspace -> launch(workspace, server.toRealPath(), durability)))
                .orElseGet(() -> embedded(durability));
    }

    static Server embedded(Durability durability) {
        return Workspace.start(
                workspace -> launch(workspace, EmbeddedBinaries.unpackPostgres(workspace.directory()), durability));
    }

    static List<String> options(Durability durability) {
        return switch (durability) {
            case DEFAULT -> List.of("--fsync=on");
            case NO_FSYNC -> List.of("--fsync=off", "--full_page_writes=off");
        };
    }

    /** Newest first. */
    private static Stream<Path> debianDirectories() {
        File[] versions = new File("/usr/lib/postgresql").listFiles((parent, name) -> name.matches("\\d+"));
        return Stream.ofNullable(versions)
                .flatMap(Arrays::stream)
                .sorted(Comparator.comparingInt((File version) -> Integer.parseInt(version.getName()))
                        .reversed())
                .map(version -> version.toPath().resolve("bin"));
    }

    private static Address launch(Workspace workspace, Path server, Durability durability)
            throws IOException, InterruptedException {
        String password = UUID.randomUUID().toString();
        Path passwordFile = Files.writeString(workspace.directory().resolve("password"), password);
        String data = workspace.directory().resolve("data").toString();
        if (Machine.ROOT) {
            workspace.run(List.of("chown", "-R", NOBODY, workspace.directory().toString()));
        }
        workspace.run(command(
                server.resolveSibling("initdb"),
                "-D",
                data,
                "--username=" + Address.USER,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync"));

        Address address = Address.loopback(Engine.POSTGRES, Workspace.freePort(), password);
        List<String> start = command(
                server,
                "-D",
                data,
                "--port=" + address.port(),
                "--listen_addresses=" + address.host(),
                "--unix_socket_directories=");
        start.addAll(options(durability));
        // Killing the server would leak its shared memory; an immediate shutdown saves no more than a crash.
        workspace.serve(start, address, (process, shutdown) -> {
            String mode = shutdown == Shutdown.CLEAN ? "fast" : "immediate";
            workspace.run(command(server.resolveSibling("pg_ctl"), "stop", "-D", data, "--mode=" + mode));
        });
        return address;
    }

    private static List<String> command(Path program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (Machine.ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        command.add(program.toString());
        command.addAll(List.of(arguments));
        return command;
    }
}
