package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.login;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the commands say, above all about mistakes. */
class CommandLineIT extends InstalledTestBase {
    private static final String COPY = """
            stages:
              - type: file-source
                path: in.csv
              - id: out
                type: jdbc-target
                url: %s
                user: %s
                password: %s
                table: %s
            """;

    @BeforeEach
    void writeInput() throws IOException {
        installed.write("in.csv", "id,name\n1,茶\n2,\u001b[2J\n");
    }

    @Test
    void tapsGoToStandardErrorAndLeaveTheDataAlone() throws Exception {
        installed.write("p.yaml", """
        stages:
          - {id: in, type: file-source, path: in.csv}
          - {id: out, type: file-target, path: "-", format: csv}
        """);

        Installation.Result tapped = installed
                .command("run", "p.yaml", "--tap", "in", "--tap", "out", "--tap", "in.errors")
                .expect(0);

        assertThat(tapped.out()).isEqualTo(installed.read("in.csv"));
        assertThat(tapped.err()).contains("in: {", "out: {", "茶", "[2J").doesNotContain("\u001b");
        assertThat(installed
                        .command("run", "p.yaml", "--tap", "in.erors")
                        .expect(2)
                        .err())
                .contains("Did you mean \"errors\"");
    }

    @Test
    void aMistakeAtTheDatabaseIsOneLineWithItsPlaceAndNoPassword() throws Exception {
        int unused;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            unused = socket.getLocalPort();
        }
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute("create table things (id int, name text)");

            assertThat(installed
                            .run(COPY.formatted(database.url(), database.user(), database.password(), "thing"))
                            .expect(2)
                            .err())
                    .hasLineCount(1)
                    .startsWith("p.yaml:9:5: out: ")
                    .contains("Did you mean", "things");
            assertThat(installed
                            .run(COPY.formatted(database.url(), database.user(), "wrong-word", "things"))
                            .expect(2)
                            .err())
                    .hasLineCount(1)
                    .startsWith("p.yaml:8:5: out: ")
                    .doesNotContain("wrong-word");
            assertThat(installed
                            .run(COPY.formatted(
                                    "jdbc:postgresql://127.0.0.1:" + unused + "/d?password=in-the-url",
                                    "u",
                                    "x",
                                    "things"))
                            .expect(1)
                            .err())
                    .hasLineCount(1)
                    .contains("127.0.0.1:" + unused)
                    .doesNotContain("in-the-url");
            assertThat(installed.read("report.json")).contains("\"failed\"").doesNotContain("in-the-url");
        }
    }

    @Test
    void checkAndPreviewChangeNothing() throws Exception {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute("create table t (id int, name text)", "insert into t values (7, 'kept')");
            installed.write("good.yaml", """
                    commitEvery: 1s
                    stages:
                      - {id: in, type: file-source, path: in.csv}
                      - {id: out, type: jdbc-target, %s, table: t, before: delete from t}
                    """.formatted(login(database)));
            installed.write("bad.yaml", "stages:\n  - {type: file-source, pth: in.csv}\n  - {type: file-targt}\n");

            Installation.Result check =
                    installed.command("check", "good.yaml", "bad.yaml").expect(2);
            Installation.Result preview =
                    installed.command("preview", "good.yaml").expect(0);

            assertThat(check.out()).contains("good.yaml: ok", "out: exactly once");
            assertThat(check.err().lines())
                    .containsExactly(
                            "bad.yaml:2:25: file-source has no option \"pth\". Did you mean \"path\"?",
                            "bad.yaml:3:12: there is no stage \"file-targt\". Did you mean \"file-target\"?");
            assertThat(preview.out()).contains("id  name\n1   茶\n2   \\x1b[2J");
            assertThat(database.rows("select * from t")).containsExactly(List.of("7", "kept"));
            assertThat(database.value("select count(*) from pg_stat_user_tables"))
                    .isEqualTo("1");
            assertThat(installed.work.resolve("state")).doesNotExist();
        }
    }

    @Test
    void aPatternThatWouldReadThePipelinesOwnOutputIsRefused() throws Exception {
        String yaml = "stages: [{id: in, type: file-source, path: '*.csv'}, {type: file-target, path: %s}]";

        assertThat(installed.run(yaml.formatted("all.csv")).expect(2).err()).contains("\"in\" would read this file");
        installed.run(yaml.formatted("all.jsonl")).expect(0);
    }

    @Test
    void aMistakeOnTheCommandLineIsInvalid() throws Exception {
        assertThat(installed.command("rnu").expect(2).err()).contains("Did you mean", "run");
        assertThat(installed.command("run", "nowhere.yaml").expect(2).err()).contains("nowhere.yaml", "no such file");
        assertThat(installed
                        .command("run", "p.yaml", "--resume", "--restart")
                        .expect(2)
                        .err())
                .contains("only one of");
        assertThat(installed
                        .command("run", "in.csv", "--report", "in.csv")
                        .expect(2)
                        .err())
                .contains("it is the pipeline file");
        assertThat(installed.command("--version").expect(0).out()).matches("stagecoach \\d+\\.\\d+\\.\\d+\n");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void theFirstStartLeavesAClassArchiveThatLaterStartsUseWithTheGuardOn(String jdk, @TempDir Path plain)
            throws Exception {
        // JDK 17 archives no classes from a path with a space.
        installed = new Installation(plain);
        Path cache = installed.work.resolve("cache");
        installed.environment.putAll(Map.of("JAVA_HOME", jdk, "STAGECOACH_CACHE", cache.toString()));
        installed.installCounter();
        installed.command("--version").expect(0);
        while (!isMade(cache)) {
            Thread.sleep(50);
        }
        installed.environment.put("JAVA_OPTS", "-Xshare:on -Xlog:class+load:file=classes.log");

        installed
                .run("stages: [{type: counter, limit: 1}, {type: file-target, path: out.csv}]")
                .expect(0);

        assertThat(installed.read("out.csv")).isEqualTo("n\n0\n");
        assertThat(installed.read("classes.log"))
                .contains("picocli.CommandLine source: shared objects file", "FileTarget source: shared objects file");
    }

    @Test
    void theStateCommandsShowACheckpointAndForgetItWithoutTouchingRows() throws Exception {
        installed
                .run("stages: [{id: in, type: file-source, path: in.csv}, {type: file-target, path: out.csv}]")
                .expect(0);
        String rows = installed.read("out.csv");

        assertThat(installed.command("state", "show", "p.yaml").expect(0).out()).contains("is finished", "in.csv");
        assertThat(installed.command("state", "set", "p.yaml", "1").expect(2).err())
                .contains("in: it is not incremental");
        assertThat(installed
                        .command("state", "reset", "p.yaml", "--json")
                        .expect(0)
                        .out())
                .contains("\"none\"");
        assertThat(installed.read("out.csv")).isEqualTo(rows);
    }

    private static boolean isMade(Path cache) {
        File[] folders = cache.toFile().listFiles();
        return folders != null
                && Arrays.stream(folders)
                        .anyMatch(folder -> new File(folder, "top.jsa").exists() && !new File(folder, "work").exists());
    }
}
