package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.Stagecoach;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What happens to the libraries in {@code user-libs/}. */
class LibrariesIT extends InstalledTestBase {
    /** A source with one row, whose value is a given expression. */
    private static String source(String name, String expression) {
        return """
                @Stage(name = "%s")
                public class Probe implements Source {
                    public record Config(java.util.Optional<String> argument, java.util.Optional<Secret> password) {}
                    private final String argument;
                    private final Config config;
                    private final Context context;
                    static { System.out.println("initialised"); }
                    public Probe(Config config, Context context) {
                        this.argument = config.argument().orElse("");
                        this.config = config;
                        this.context = context;
                    }
                    public Offset produce(Offset offset, int size, BatchMaker out) throws Exception {
                        out.add().set("value", (Object) ((java.util.concurrent.Callable<?>) () -> %s).call());
                        out.noMoreData();
                        return offset;
                    }
                }
                """.formatted(name, expression);
    }

    private static String printing(String stage) {
        return "stages: [{id: in, type: " + stage + "}, {type: file-target, path: '-', format: jsonl}]";
    }

    private void install(String id, String stage, String expression) throws IOException {
        installed.install(id, installed.compile("Probe", source(stage, expression)));
    }

    @Test
    void eachBrokenLibraryIsNamedAndStopsNothingElse() throws Exception {
        installed.installCounter();
        Files.writeString(
                Files.createDirectories(installed.home.resolve("user-libs/torn/lib"))
                        .resolve("half.jar"),
                "PK");
        install("twin", "counter", "1");
        Path classes = installed.compile("Probe", source("future", "1"));
        Path descriptor = classes.resolve("META-INF/stagecoach/Probe_Provider.json");
        Files.writeString(descriptor, Files.readString(descriptor).replaceFirst("\"sdk\": ?\\d+", "\"sdk\":999"));
        installed.install("future", classes);
        install("stale", "stale", "1");
        Path jars = installed.home.resolve("user-libs/stale/lib");
        Files.copy(jars.resolve("stale.jar"), jars.resolve("stale-2.jar"));
        installed.install("plain", installed.compile("Plain", "class Plain {}"));

        Installation.Result run = installed.run(printing("counter, limit: 2")).expect(0);

        assertThat(run.out()).isEqualTo("{\"n\":0}\n{\"n\":1}\n");
        for (String text :
                List.of(run.err(), installed.command("libs", "list").expect(0).out())) {
            assertThat(text)
                    .containsPattern("\"torn\".*half.jar is not a readable jar")
                    .containsPattern("\"twin\".*duplicate stage \"counter\"")
                    .containsPattern("\"stale\".*stale-2.jar.* hold the same stage")
                    .containsPattern("\"future\".*newer SDK")
                    .containsPattern("\"plain\".*declares no stage");
        }
    }

    @Test
    void listingStagesRunsNoneOfTheirCode() throws Exception {
        installed.installCounter();
        install("probe", "probe", "1");

        Installation.Result list = installed.command("stages").expect(0);

        assertThat(list.out())
                .containsPattern("counter +source +counter +Emits the numbers below a limit")
                .contains("probe", "greenplum-target");
        assertThat(list.out() + list.err()).doesNotContain("initialised");
        assertThat(installed.command("stages", "counter").expect(0).out())
                .contains("limit: a whole number; required", "the first number that is not emitted");
    }

    @Test
    void aLibrarySeesNeitherTheRuntimeNorAnotherLibrary() throws Exception {
        install("one", "one", "\"first\"");
        install("two", "two", "Class.forName(argument).getName()");

        assertThat(installed.run(printing("one")).expect(0).out()).contains("first");
        for (String hidden : List.of(
                "com.fasterxml.jackson.core.JsonParser", "io.stagecoach.security.Guard", "org.postgresql.Driver")) {
            assertThat(installed
                            .run(printing("two, argument: " + hidden))
                            .expect(1)
                            .err())
                    .contains("ClassNotFoundException: " + hidden, "(at Probe.java:");
        }
    }

    @Test
    void whatAStagePrintsReachesTheLogTaggedAndMasked() throws Exception {
        install("probe", "probe", """
                {
                    System.out.println("out " + config.password().get().reveal());
                    System.getLogger("x").log(System.Logger.Level.WARNING, "logged " + config.password().get().reveal());
                    return java.nio.file.Files.writeString(context.scratchFolder().resolve("f"), "x").toFile().length();
                }""");

        Installation.Result result =
                installed.run(printing("probe, password: hunter2")).expect(0);

        assertThat(result.out()).isEqualTo("{\"value\":1}\n");
        assertThat(result.err())
                .contains("in: out ****", "warning: in: logged ****")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aLibraryMayDoOnlyWhatThePolicyGrants(String jdk) throws Exception {
        installed.environment.putAll(Map.of("JAVA_HOME", jdk, "PROBE_WORD", "from the environment"));
        Path file = installed.write("feed.txt", "from the file");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            install("probe", "probe", """
                    switch (argument) {
                        case "file" -> java.nio.file.Files.readString(java.nio.file.Path.of("%s"));
                        case "socket" -> new java.net.Socket("127.0.0.1", %d).isConnected();
                        case "process" -> new ProcessBuilder("true").start().waitFor();
                        case "environment" -> System.getenv("PROBE_WORD");
                        default -> { System.exit(0); yield 0; }
                    }""".formatted(file, server.getLocalPort()));

            for (String call : List.of("file", "socket", "process", "environment", "exit")) {
                String yaml = printing("probe, argument: " + call);
                String denial = installed.run(yaml).expect(1).err();
                assertThat(denial).contains("Library \"probe\"", "may not");

                installed.addToPolicy(
                        denial.substring(denial.indexOf("grant codebase"), denial.indexOf("};") + 2) + "\n");
                String said =
                        installed.run(yaml).expect(call.equals("exit") ? 1 : 0).err();
                assertThat(said.contains("a stage called System.exit")).isEqualTo(call.equals("exit"));
            }
        }
    }

    @Test
    void aMistakeInThePolicyStopsTheRunWithItsLine() throws Exception {
        Files.writeString(installed.home.resolve("etc/security.policy"), "grant {\n  permision x;\n};");

        assertThat(installed.run(printing("file-source, path: x.csv")).expect(2).err())
                .contains("security.policy:2");
        assertThat(installed.report().text("status")).isEqualTo("invalid");
    }

    @Test
    void aHostWithoutTheGuardRefusesUserLibraries() throws Exception {
        installed.installCounter();

        try (Stagecoach stagecoach = Stagecoach.builder().home(installed.home).build()) {
            assertThat(stagecoach.catalog().stages()).containsKey("file-source").doesNotContainKey("counter");
            assertThat(stagecoach.catalog().faults()).singleElement().asString().contains("without the guard");
        }
    }
}
