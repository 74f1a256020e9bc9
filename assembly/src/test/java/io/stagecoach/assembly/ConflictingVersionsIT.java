package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.login;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Libraries that hold the same classes, in versions that differ from each other's and the runtime's, run together. */
class ConflictingVersionsIT extends InstalledTestBase {
    /** Installs a processor that sets a field, named as it is, to an expression. Every one has the same class name. */
    private void install(String id, String expression, String... artifacts) throws Exception {
        Path[] jars = Stream.of(artifacts)
                .map(artifact -> Path.of("target/conflicting", artifact + ".jar"))
                .toArray(Path[]::new);
        Path classes = installed.compile("Probe", """
                @Stage(name = "%1$s")
                public class Probe implements Processor {
                    public record Config(@Default("") String url, @Default("") String user, java.util.Optional<Secret> password) {}
                    private final Config config;
                    public Probe(Config config) { this.config = config; }
                    public void process(Batch batch, BatchMaker out) throws Exception {
                        java.util.concurrent.Callable<String> probe = () -> %2$s;
                        out.add(batch.row(0)).set("%1$s", probe.call());
                    }
                }
                """.formatted(id, expression), jars);
        installed.command("libs", "install", installed.pack(id, classes, jars)).expect(0);
    }

    private String run(String first, String second) throws Exception {
        return installed
                .run("stages: [{%s}, {type: %s}, {type: %s}, {type: file-target, path: '-', format: jsonl}]"
                        .formatted("type: counter, limit: 1", first, second))
                .expect(0)
                .out();
    }

    @Test
    void eachLibraryGetsItsOwnJackson() throws Exception {
        String versions = """
                new com.fasterxml.jackson.core.JsonFactory().version() + " " + mapper.version()""";
        String mapper =
                "{ var mapper = new com.fasterxml.jackson.databind.ObjectMapper().findAndRegisterModules(); return ";
        installed.installCounter();
        install(
                "older",
                mapper + versions + " + \" \" + mapper.getRegisteredModuleIds(); }",
                "jackson-core-2.15.4",
                "jackson-annotations-2.15.4",
                "jackson-databind-2.15.4");
        install(
                "newer",
                mapper + versions + " + \" \" + mapper.writeValueAsString(java.util.Optional.of(7)); }",
                "jackson-core-2.18.2",
                "jackson-annotations-2.18.2",
                "jackson-databind-2.18.2",
                "jackson-datatype-jdk8-2.18.2");

        assertThat(run("older", "newer"))
                .isEqualTo("{\"n\":0,\"older\":\"2.15.4 2.15.4 []\",\"newer\":\"2.18.2 2.18.2 7\"}\n");
    }

    @Test
    void eachLibraryLogsInWithItsOwnDriverWhicheverLoadsFirst() throws Exception {
        String connect = """
                {
                    Class.forName("org.postgresql.Driver");
                    try (var connection = java.sql.DriverManager.getConnection(
                            config.url(), config.user(), config.password().get().reveal())) {
                        return connection.getMetaData().getDriverVersion();
                    }
                }""";
        installed.installCounter();
        install("older", connect, "postgresql-42.3.3");
        install("newer", connect, "postgresql-42.7.7");

        try (Database postgres = Servers.postgres().newDatabase()) {
            String older = "older, " + login(postgres);
            String newer = "newer, " + login(postgres);

            assertThat(Stream.of(run(older, newer), run(newer, older)))
                    .allSatisfy(row -> assertThat(row).contains("\"older\":\"42.3.3\"", "\"newer\":\"42.7.7\""));
        }
    }
}
