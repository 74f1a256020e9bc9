package io.stagecoach.assembly;

import static io.stagecoach.assembly.ProbeStage.adviceIn;
import static io.stagecoach.assembly.ProbeStage.printing;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a pipeline's options grant, and what the operator's policy keeps from them. */
class GrantsIT extends InstalledTestBase {
    private static final String ALL_FILES = """
            grant { permission java.io.FilePermission "<<ALL FILES>>", "read,write,delete"; };
            """;
    private static final String COPY = "stages: [{type: file-source, path: '%s'}, {type: file-target, path: '%s'}]";

    @Test
    void aWrittenPathIsGrantedToThatStageAloneAndADefaultIsNot() throws Exception {
        installed.write("usual.txt", "usual");
        Path feed = installed.write("feed.txt", "fed");
        ProbeStage.install(installed, "probe", """
                return switch (argument) {
                    case "" -> Files.readString(config.path());
                    case "write" -> Files.writeString(config.path(), "changed");
                    case "pool" -> {
                        var task = new java.util.concurrent.FutureTask<>(() -> Files.readString(config.path()));
                        java.util.concurrent.ForkJoinPool.commonPool().execute(task);
                        yield task.get();
                    }
                    default -> Files.readString(Path.of(argument));
                };""");

        assertThat(installed
                        .run("connections: {feed: {path: feed.txt}}\n"
                                + printing("probe, connection: feed", "probe, path: feed.txt, argument: pool"))
                        .expect(0)
                        .out())
                .isEqualTo("{\"value\":\"fed\"}\n".repeat(2));
        assertThat(installed.run(printing("probe")).expect(1).err()).containsPattern("may not read .*usual.txt");
        assertThat(installed
                        .run(printing("probe, path: feed.txt, argument: write"))
                        .expect(1)
                        .err())
                .contains("may not write " + feed);
        assertThat(installed
                        .run(printing("probe, path: feed.txt", "probe, argument: '" + feed + "'"))
                        .expect(1)
                        .err())
                .contains("(stage \"in2\") may not read " + feed);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void patternsAndLinksWorkWithoutAPolicyEntry(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        Files.createDirectories(installed.work.resolve("in/deep"));
        installed.write("in/deep/a.part.csv", "n\n1\n");
        Files.createSymbolicLink(installed.work.resolve("in/b.part.csv"), installed.write("elsewhere", "n\n2\n"));
        Path link = Files.createSymbolicLink(installed.work.resolve("link.csv"), Path.of("kept/real.csv"));

        installed.run(COPY.formatted("**/*.part.csv", "link.csv")).expect(0);
        installed.run(COPY.formatted("link.csv", "out/${table}/rows.csv")).expect(0);

        assertThat(link).isSymbolicLink();
        assertThat(installed.read("out/link/rows.csv").lines()).containsExactlyInAnyOrder("n", "1", "2");
    }

    @Test
    void theLimitCapsOptionsAndReferences() throws Exception {
        installed.environment.put("OUT_NAME", "out.csv");
        Files.createDirectory(installed.work.resolve("data"));
        installed.write("in.csv", "n\n1\n");
        installed.write("name.txt", "in.csv");
        installed.addToPolicy("limit {};\n");
        String yaml = COPY.formatted("${file:name.txt}", "data/${env:OUT_NAME}");

        for (String refused : List.of("name.txt", "OUT_NAME", "in.csv", "out.csv")) {
            String message = installed.run(yaml).expect(2).err();
            message = message.substring(message.lastIndexOf("p.yaml:", message.indexOf(refused + ".\n")));
            assertThat(message).contains("may not", "beyond the policy's limit");
            installed.addToPolicy(adviceIn(message));
        }

        installed.run(yaml).expect(0);
        assertThat(installed.read("data/out.csv").lines()).containsExactly("n", "1");
    }

    @Test
    void theLimitCapsDatabasesAndTheDenialIsShownThoughTheDriverHidesIt() throws Exception {
        installed.addToPolicy("limit {};\n");
        try (Database postgres = Servers.postgres().newDatabase()) {
            postgres.execute("create table t as select 1 as n");
            String yaml = printing("jdbc-source, table: t, " + Installation.login(postgres));

            String message = installed.run(yaml).expect(2).err();
            assertThat(message).contains("Library \"jdbc\"", "beyond the policy's limit");
            installed.addToPolicy(adviceIn(message));

            assertThat(installed.run(yaml).expect(0).out()).isEqualTo("{\"n\":1}\n");
        }
        assertThat(installed
                        .run(printing("jdbc-source, table: t, url: 'jdbc:sqlite:a.db'"))
                        .expect(2)
                        .err())
                .containsPattern("may not write .*a.db");
    }

    @Test
    void protectedFilesOpenOnlyToAGrantThatNamesThem() throws Exception {
        installed.environment.put(
                "XDG_CACHE_HOME", installed.work.resolve("cache").toString());
        Files.createDirectories(installed.work.resolve("cache/stagecoach"));
        Files.createDirectories(installed.work.resolve("state"));
        Files.createDirectories(installed.home.resolve("etc/policy.d"));
        installed.write("state/note", "x");
        installed.write("password.txt", "hunter2");
        installed.addToPolicy(ALL_FILES);
        ProbeStage.install(installed, "probe", """
                List<String> allowed = new ArrayList<>();
                for (String name : argument.split(" ")) {
                    try {
                        Path file = Path.of(name.substring(1));
                        Object unused = name.startsWith("<") ? Files.readString(file) : Files.writeString(file, "");
                        allowed.add(name);
                    } catch (SecurityException denied) {
                    }
                }
                return allowed;""");
        String yaml = printing("probe, password: '${file:password.txt}', argument: '<p.yaml >new <password.txt"
                + " <state/note <stagecoach/etc/security.policy >stagecoach/etc/policy.d/a.policy >stagecoach/lib/a.jar"
                + " >stagecoach/libs/file/lib/a.jar >stagecoach/bin/stagecoach >cache/stagecoach/top.jsa'");

        assertThat(installed.run(yaml).expect(0).out()).contains("[<p.yaml, >new]");
        installed.addToPolicy("grant { permission java.io.FilePermission \"state/-\", \"read\"; };");
        assertThat(installed.run(yaml).expect(0).out()).contains("[<p.yaml, >new, <state/note]");
        assertThat(installed
                        .run(COPY.formatted("${file:stagecoach/etc/security.policy}", "stagecoach/etc/policy.d/a.csv"))
                        .expect(2)
                        .err())
                .containsPattern("may not read .*security.policy")
                .containsPattern("may not write .*a.csv");
    }

    @Test
    void anAuditListsEveryLackingGrantInOneRun() throws Exception {
        installed.environment.put("PROBE_WORD", "word");
        installed.write("feed.txt", "fed");
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            ProbeStage.install(installed, "probe", """
                    new Socket("localhost", %d).close();
                    Files.delete(Files.writeString(Path.of("made.txt"), System.getenv("PROBE_WORD")));
                    return Files.exists(Path.of("feed.txt")) ? Files.readString(Path.of("feed.txt")) : "missing";
                    """.formatted(server.getLocalPort()));
            installed.write("p.yaml", printing("probe"));

            Installation.Result audit =
                    installed.command("run", "p.yaml", "--audit").expect(0);
            assertThat(audit.err()).contains("Library \"probe\" (stage \"in1\") lacks 5 grants");
            installed.addToPolicy(adviceIn(audit.err()));

            assertThat(installed.command("run", "p.yaml").expect(0).out()).contains("fed");
            assertThat(installed.command("run", "p.yaml", "--audit").expect(0).err())
                    .contains("no grant lacking");
        }
    }

    @Test
    void anAuditLetsThroughNothingThatDestroysEscapesOrIsBeyondTheLimit() throws Exception {
        Files.createDirectory(installed.work.resolve("data"));
        installed.write("data/kept.txt", "kept");
        installed.write("beyond.txt", "beyond");
        installed.addToPolicy("""
                limit {
                  permission java.io.FilePermission "data/-", "read,write,delete";
                  permission java.io.FilePermission "stagecoach/-", "read";
                  permission java.io.FilePermission "<<ALL FILES>>", "execute";
                };""");
        ProbeStage.install(installed, "probe", """
                List<Object> results = new ArrayList<>();
                for (java.util.concurrent.Callable<?> call : List.<java.util.concurrent.Callable<?>>of(
                        () -> Files.writeString(Path.of("data/kept.txt"), "lost"),
                        () -> Files.readString(Path.of("beyond.txt")),
                        () -> Files.readString(Path.of("stagecoach/etc/security.policy")),
                        () -> new ProcessBuilder("true").start(),
                        () -> Files.readString(Path.of("data/kept.txt")))) {
                    try {
                        results.add(call.call());
                    } catch (SecurityException denied) {
                    }
                }
                return results;""");
        installed.write("p.yaml", printing("probe"));

        Installation.Result audit =
                installed.command("run", "p.yaml", "--audit").expect(0);

        assertThat(audit.out()).contains("[kept]");
        assertThat(audit.err().lines().filter(line -> line.endsWith("denied even in an audit")))
                .hasSize(4);
    }

    @Test
    void withTheGuardOffOnlyBundledLibrariesRun() throws Exception {
        installed.environment.put("JAVA_OPTS", "-Dstagecoach.guard=off");
        installed.installCounter();
        installed.write("in.csv", "n\n1\n");

        installed.run(COPY.formatted("in.csv", "out.csv")).expect(0);
        assertThat(installed.run(printing("counter, limit: 1")).expect(2).err()).contains("without the guard");
    }
}
