package io.stagecoach.testservers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Starts MySQL or MariaDB as a child process. */
final class LocalMysql {
    private static final String DROP_ROOT = "DROP USER IF EXISTS root@localhost, root@'127.0.0.1', root@'::1';\n";

    private LocalMysql() {}

    static Server installedOrEmbedded(Durability durability) {
        return Machine.find(Stream.concat(Machine.searchPath(), Stream.of(Path.of("/usr/sbin"))), "mariadbd", "mysqld")
                .map(server -> Workspace.start(workspace -> launch(workspace, server.toRealPath(), durability)))
                .orElseGet(() -> embedded(durability));
    }

    static Server embedded(Durability durability) {
        return Workspace.start(
                workspace -> launch(workspace, EmbeddedBinaries.unpackMariadb(workspace.directory()), durability));
    }

    static List<String> options(Durability durability) {
        return switch (durability) {
            case DEFAULT -> List.of("--innodb-flush-log-at-trx-commit=1");
            case NO_FSYNC ->
                List.of(
                        "--innodb-flush-log-at-trx-commit=0",
                        "--innodb-doublewrite=0",
                        "--skip-log-bin",
                        "--loose-debug-no-sync");
        };
    }

    static String createAccount(String password) {
        return "CREATE USER IF NOT EXISTS " + Address.USER + "@'%' IDENTIFIED BY '" + password + "';\n"
                + "GRANT ALL ON *.* TO " + Address.USER + "@'%' WITH GRANT OPTION;\n";
    }

    private static Address launch(Workspace workspace, Path server, Durability durability)
            throws IOException, InterruptedException {
        Path directory = workspace.directory();
        Path base = server.resolve("../..").normalize();
        // A server deletes the temporary tables it finds at startup, so each needs its own temporary directory.
        List<String> common = new ArrayList<>(List.of(
                "--no-defaults",
                "--basedir=" + base,
                "--datadir=" + directory.resolve("data"),
                "--tmpdir=" + directory,
                "--skip-name-resolve"));
        if (Machine.ROOT) {
            common.add("--user=root");
        }
        workspace.run(initialization(server, base, common));

        String password = UUID.randomUUID().toString();
        Path accounts = Files.writeString(directory.resolve("accounts.sql"), createAccount(password) + DROP_ROOT);
        Address address = Address.loopback(Engine.MYSQL, Workspace.freePort(), password);
        List<String> start = command(
                server,
                common,
                "--port=" + address.port(),
                "--bind-address=" + address.host(),
                "--socket=" + directory.resolve("socket"),
                "--init-file=" + accounts,
                "--character-set-server=utf8mb4",
                "--loose-mysqlx=OFF");
        start.addAll(options(durability));
        workspace.serve(start, address, (process, shutdown) -> {
            if (shutdown == Shutdown.CLEAN) {
                process.destroy();
            } else {
                process.destroyForcibly();
            }
        });
        return address;
    }

    /** MySQL creates its own data directory; MariaDB comes with an installer. */
    private static List<String> initialization(Path server, Path base, List<String> common) {
        Optional<Path> installer = Machine.find(
                Stream.of(base.resolve("bin"), base.resolve("scripts")), "mariadb-install-db", "mysql_install_db");
        if (installer.isEmpty()) {
            return command(server, common, "--initialize-insecure");
        }
        if (Machine.WINDOWS) {
            return command(
                    installer.get(),
                    common.stream()
                            .filter(option -> option.startsWith("--datadir"))
                            .toList());
        }
        return command(installer.get(), common, "--skip-test-db", "--debug-no-sync");
    }

    private static List<String> command(Path program, List<String> common, String... arguments) {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(common);
        command.addAll(List.of(arguments));
        return command;
    }
}
