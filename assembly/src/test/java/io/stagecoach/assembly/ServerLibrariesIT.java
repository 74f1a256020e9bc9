package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Libraries and the policy change under a running server. */
class ServerLibrariesIT extends InstalledTestBase {
    private static final String LIBRARIES = "/api/libraries";

    private byte[] archive(String version) throws Exception {
        return Files.readAllBytes(Path.of(installed.pack("hot", Served.numbers(installed, "hot", version))));
    }

    private static String loaded(JsonNode libraries) {
        for (JsonNode library : libraries.get("libraries")) {
            if (library.get("id").asText().equals("hot")) {
                return library.get("loaded").asText();
            }
        }
        return "";
    }

    private String versionOfANewRun(Served server, String name) throws Exception {
        server.write(name, Served.numbersInto("hot", name));
        return server.finish(name, server.start(name));
    }

    private long libraryLoaders(Served server) throws Exception {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return installed
                .launch(List.of(jcmd, Long.toString(server.process.process().pid()), "GC.class_histogram"))
                .finish()
                .out()
                .lines()
                .filter(line -> line.endsWith(".LibraryLoader"))
                .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", -1)[1]))
                .sum();
    }

    @Test
    void aRunKeepsItsVersionWhileNewRunsGetTheLatestWholeOne() throws Exception {
        Path dropped = installed.home.resolve("user-libs/hot.tar.gz");
        byte[] second = archive("2");
        try (Served server = new Served(installed)) {
            int bundled = server.get(LIBRARIES).get("libraries").size();
            Files.write(dropped, archive("1"));
            String first = loaded(server.await(LIBRARIES, now -> !loaded(now).isEmpty()));
            server.write("long", Served.numbersInto("hot", "long"));
            String run = server.start("long");
            server.awaitRows(run, 0);

            Files.write(dropped, Arrays.copyOf(second, second.length - 5));
            server.await(LIBRARIES, now -> now.get("problems").toString().contains("cut short"));
            assertThat(versionOfANewRun(server, "during")).isEqualTo("1");
            Files.write(dropped, second);
            String next = loaded(server.await(LIBRARIES, now -> !loaded(now).equals(first)));
            assertThat(versionOfANewRun(server, "after")).isEqualTo("2");

            Path jar = Files.createDirectories(installed.home.resolve("user-libs/hot/lib"))
                    .resolve("hot.jar");
            Files.writeString(jar, "PK half of a jar");
            assertThat(loaded(server.await(
                            LIBRARIES, now -> now.get("problems").toString().contains("not a readable jar"))))
                    .isEqualTo(next);
            Files.delete(jar);
            installed.install("hot", Served.numbers(installed, "hot", "3"));
            server.await(LIBRARIES, now -> !loaded(now).equals(next));
            assertThat(versionOfANewRun(server, "folder")).isEqualTo("3");

            installed
                    .launch(List.of(
                            "rm",
                            "-r",
                            dropped.toString(),
                            jar.getParent().getParent().toString()))
                    .finish()
                    .expect(0);
            server.await(LIBRARIES, now -> loaded(now).isEmpty());
            assertThat(server.finish("long", run)).isEqualTo("1");
            server.process.await(() ->
                    installed.work.resolve("state/server/libraries").toFile().list().length == 0);
            long loaders = libraryLoaders(server);
            for (int attempt = 0; attempt < 10 && loaders != bundled; attempt++) {
                loaders = libraryLoaders(server);
            }
            assertThat(loaders).isEqualTo(bundled);
        }
    }

    @Test
    void aFolderIsNotLoadedWhileItLacksAJar() throws Exception {
        Path helper = installed.work.resolve("helper.jar");
        Installation.jar(
                installed.compile("Helper", "public class Helper { public static int one() { return 1; } }"), helper);
        Path classes = installed.compile("Needy", """
        @Stage(name = "hot")
        public class Needy implements Source {
            public Offset produce(Offset offset, int size, BatchMaker out) { return Offset.of(Helper.one()); }
        }
        """, helper);
        Path lib = installed.home.resolve("user-libs/hot/lib");
        try (Served server = new Served(installed)) {
            installed.install("hot", classes);
            assertThat(loaded(server.await(LIBRARIES, now -> now.toString().contains("the class Helper"))))
                    .isEmpty();

            Installation.jar(
                    classes,
                    lib.resolve("hot.jar"),
                    "-m",
                    installed
                            .write("manifest", "Class-Path: helper.jar driver.jar\n")
                            .toString());
            Files.copy(helper, lib.resolve("helper.jar"));
            assertThat(loaded(server.await(LIBRARIES, now -> now.toString().contains("until driver.jar has come"))))
                    .isEmpty();

            Files.copy(helper, lib.resolve("driver.jar"));
            server.await(
                    LIBRARIES,
                    now -> now.get("problems").isEmpty() && !loaded(now).isEmpty());
        }
    }

    @Test
    void anIsolatedStageRunsFromItsCopyAndItsDenialIsListed() throws Exception {
        IsolationIT.requireBubblewrap();
        ProbeStage.install(
                installed, "probe", "return argument.isEmpty() ? 1 : Files.writeString(Path.of(argument), \"\");");
        try (Served server = new Served(installed)) {
            server.write("apart", "stages: [{type: probe, isolation: process}]");
            server.awaitEnd(server.start("apart"), "succeeded");
            server.write(
                    "apart",
                    "stages: [{type: probe, isolation: process, argument: '%s'}]"
                            .formatted(installed.work.resolve("note.txt")));
            server.awaitEnd(server.start("apart"), "failed");
            assertThat(server.get(LIBRARIES).at("/denials/0/permission").asText())
                    .contains("note.txt");
        }
    }

    @Test
    void aChangedPolicyTakesEffectAndABrokenOneDoesNot() throws Exception {
        ProbeStage.install(installed, "probe", "return Files.readString(Path.of(argument));");
        Path feed = installed.write("feed.txt", "news");
        String probe = "stages: [{id: in, type: probe, argument: '%s'}]";
        try (Served server = new Served(installed)) {
            server.write("feed", probe.formatted(feed));
            String advice = ProbeStage.adviceIn(server.awaitEnd(server.start("feed"), "failed")
                    .get("message")
                    .asText());
            assertThat(server.get(LIBRARIES).at("/denials/0").toString())
                    .contains("\"pipeline\":\"feed\",\"stage\":\"in\"", "feed.txt");

            installed.addToPolicy(
                    advice + "grant { permission java.io.FilePermission \"<<ALL FILES>>\", \"read\"; };\n");
            server.await(LIBRARIES, now -> now.get("libraries").toString().contains("feed.txt"));
            server.awaitEnd(server.start("feed"), "succeeded");
            for (String file : List.of("token", "history.db")) {
                server.write("nosy", probe.formatted(installed.work.resolve("state/server/" + file)));
                assertThat(server.awaitEnd(server.start("nosy"), "failed").toString())
                        .contains("the state folder");
            }

            installed.addToPolicy("grant {");
            assertThat(server.await(LIBRARIES, now -> now.has("policyProblem"))
                            .get("policyProblem")
                            .asText())
                    .contains("security.policy");
            server.awaitEnd(server.start("feed"), "succeeded");
            Files.writeString(installed.home.resolve("etc/security.policy"), "");
            server.await(LIBRARIES, now -> !now.has("policyProblem"));
            server.awaitEnd(server.start("feed"), "failed");
        }
    }
}
