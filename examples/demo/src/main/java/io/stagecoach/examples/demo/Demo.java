package io.stagecoach.examples.demo;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Installs Stagecoach in an empty folder, drops the counter library in, and loads a table of an embedded PostgreSQL. */
public final class Demo {
    private final Path folder;
    private final Map<String, String> environment;

    private Demo(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
    }

    /** Takes the checkout and the empty folder. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path checkout = Path.of(arguments[0]);
        System.out.println("Starting an embedded PostgreSQL");
        try (Server server = Servers.embeddedPostgres();
                Database database = server.newDatabase()) {
            database.execute("create table numbers (n bigint)");
            Demo demo = new Demo(
                    Path.of(arguments[1]),
                    Map.of("DB_PASSWORD", database.password(), "STAGECOACH_STATE", "state", "STAGECOACH_CACHE", "off"));
            for (String file : List.of(
                    "assembly/target/stagecoach.tar.gz",
                    "examples/counter/target/counter.tar.gz",
                    "examples/counter/numbers.yaml")) {
                Files.copy(
                        checkout.resolve(file),
                        demo.folder.resolve(Path.of(file).getFileName()));
            }
            demo.run("tar", "-xzf", "stagecoach.tar.gz");
            demo.run("tar", "-xzf", "counter.tar.gz", "-C", "stagecoach/user-libs");
            demo.run("stagecoach/bin/stagecoach", "libs", "list");
            demo.run("cat", "numbers.yaml");
            demo.run(
                    "stagecoach/bin/stagecoach",
                    "run",
                    "numbers.yaml",
                    "-p",
                    "url=" + database.url(),
                    "-p",
                    "user=" + database.user());
            String query = "select count(*), min(n), max(n) from numbers";
            System.out.println("\n" + query + "\n"
                    + String.join(" | ", database.rows(query).get(0)));
        }
    }

    private void run(String... command) throws IOException, InterruptedException {
        System.out.println("\n$ " + String.join(" ", command));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).inheritIO();
        builder.environment().putAll(environment);
        int status = builder.start().waitFor();
        if (status != 0) {
            throw new IOException(command[0] + " ended with status " + status);
        }
    }
}
