package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Libraries in child processes, under the machine's own bubblewrap. */
class IsolationIT extends InstalledTestBase {
    private static final String PROBE = "codebase \"file://${stagecoach.home}/user-libs/probe/-\"";

    private static final String EVERY_KIND = """
            stages:
              - {id: in, type: numbers, token: hunter2secret, mishap: outage, isolation: %s}
              - {id: split, type: parity}
              - {id: sum, type: tally, input: split, with: split.odd}
              - {id: out, type: lines, path: out.txt}
              - {id: bad, type: file-target, input: split.errors, path: bad.jsonl}
            """;

    private static @Nullable Path classes;

    @BeforeAll
    static void requireBubblewrap() throws Exception {
        Process trial = new ProcessBuilder(
                        "sh", "-c", "bwrap --unshare-all --unshare-user --ro-bind / / --proc /proc true")
                .redirectErrorStream(true)
                .start();
        String said = new String(trial.getInputStream().readAllBytes(), UTF_8);
        if (trial.waitFor() != 0) {
            System.err.println("SKIPPED: the tests of isolation need a working bubblewrap: " + said);
            Assumptions.abort(said);
        }
    }

    @BeforeAll
    static void compileProbe(@TempDir Path folder) throws Exception {
        classes = new Installation(folder)
                .compile("Probe", Files.readString(Path.of("src/test/resources/isolation/Probe.txt")));
    }

    @BeforeEach
    void installProbe() throws IOException {
        installed.install("probe", Objects.requireNonNull(classes));
        installed.addToPolicy("grant " + PROBE + " { permission java.lang.RuntimePermission \"exitVM\"; };\n");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void everyKindOfStageDoesWhatItDoesInProcess(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        Set<List<String>> outcomes = new HashSet<>();
        for (String tier : List.of("none", "process")) {
            installed.environment.put("JAVA_OPTS", "-Xlog:class+load:file=" + tier + ".log");
            Installation.Result run = installed.run(EVERY_KIND.formatted(tier)).expect(0);

            assertThat(run.err())
                    .contains("in: printed ****", "in: logged by in", "slow down")
                    .doesNotContain("hunter2");
            assertThat(installed.read("report.json")).containsPattern("\"made\" ?: ?10");
            assertThat(installed.read("out.txt")).containsPattern("\"halves\":7,\"odd\":5,\"fits\":true");
            assertThat(installed.read("bad.jsonl")).contains("not-a-number", "row 2 of in, high");
            assertThat(installed.read(tier + ".log").contains("probe.jar")).isEqualTo(tier.equals("none"));
            outcomes.add(List.of(installed.read("out.txt"), installed.read("bad.jsonl")));
            Files.delete(installed.work.resolve("bad.jsonl"));
        }
        assertThat(outcomes).hasSize(1);
    }

    @Test
    void whatIsWithheldIsDeniedRatherThanMissing() throws Exception {
        ProbeStage.install(
                installed,
                "reader",
                "return argument.isEmpty() ? System.getenv(\"MINE\") : Files.readString(Path.of(argument));");
        installed.environment.put("MINE", "x");
        installed.write("mine.txt", "x");

        assertThat(installed
                        .run(ProbeStage.printing("reader, isolation: process"))
                        .expect(1)
                        .err())
                .contains("getenv.MINE");
        String file = installed.work.resolve("mine.txt").toString();
        assertThat(installed
                        .run(ProbeStage.printing("reader, isolation: process, argument: '" + file + "'"))
                        .expect(1)
                        .err())
                .contains("FilePermission", file);
    }

    @Test
    void bundledLibrariesShareAWriterAndUseTheStandardStreams() throws Exception {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute(
                    "CREATE TABLE a AS SELECT n AS id, md5(n::text) AS note FROM generate_series(1, 20000) n",
                    "CREATE TABLE b AS SELECT * FROM a",
                    "CREATE TABLE to_a (id integer CHECK (id <> 7), note text)",
                    "CREATE TABLE to_b (LIKE a)");
            installed.addToPolicy("isolate { memory \"256m\"; };");

            Installation.Result run =
                    installed.run("""
                    stages:
                      - {id: in, type: jdbc-source, %1$s, tables: [a, b]}
                      - {id: out, type: jdbc-target, %1$s, table: 'to_${table}'}
                      - {id: bad, type: file-target, input: out.errors, path: '-', format: jsonl}
                    """.formatted(Installation.login(database))).expect(0);

            assertThat(run.out()).hasLineCount(1).contains("\"id\":7");
            assertThat(database.value("SELECT count(*) FROM to_b JOIN b USING (id, note)"))
                    .isEqualTo("20000");
            assertThat(database.value("SELECT count(*) FROM to_a")).isEqualTo("19999");
        }
        installed.write(
                "p.yaml",
                "stages: [{type: file-source, path: '-', format: csv}, {type: file-target, path: new/o.csv}]");
        Installation.Running piped = installed.start("run", "p.yaml");
        try (OutputStream input = piped.process().getOutputStream()) {
            input.write("a\nx\n".getBytes(UTF_8));
        }
        piped.finish().expect(0);
        assertThat(installed.read("new/o.csv").lines()).containsExactly("a", "x");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exit   | child-failed  | in: during produce, the process of library "probe" exited with status 7.
            heap   | out-of-memory | in: during produce, the process of library "probe" ran out of its 128 MB
            stacks | out-of-memory | ran out of its 128 MB
            sleep  | child-hung    | in: during produce, the process of library "probe" was silent for 3 s
            bug    | unexpected    | in: java.lang.ArithmeticException: bad sum (at Probe.java:
            denied | denied        | Library "probe" (stage "in") may not
            thread | wrong-thread  | in: a row was added or rejected from another thread
            """)
    void aMishapFailsTheRunAndCommitsNothing(String mishap, String code, String message) throws Exception {
        installed.addToPolicy("isolate " + PROBE + " { memory \"128m\"; };");

        Installation.Result run = installed
                .run("""
                stages:
                  - {id: in, type: numbers, mishap: %s, isolation: {memory: 4g, timeout: %s}}
                  - {id: out, type: file-target, path: out.jsonl}
                """.formatted(mishap, mishap.equals("sleep") ? "3s" : "1m"))
                .expect(1);

        assertThat(run.err()).contains(message, "Nothing was committed");
        assertThat(installed.read("report.json")).contains('"' + code + '"');
        assertThat(installed.work.resolve("out.jsonl")).doesNotExist();
        assertThat(processesOfTheTest()).isEmpty();
    }

    @Test
    void anExitDuringACommitLeavesItInDoubt() throws Exception {
        Installation.Result run = installed
                .run(
                        "stages: [{type: numbers}, {id: out, type: lines, path: out.txt, mishap: exit, isolation: process}]")
                .expect(1);

        assertThat(run.err()).contains("out: during commit", "It is not known whether that commit took effect");
    }

    @Test
    void mistakesPointAtTheirLines() throws Exception {
        String pipeline = "stages:\n- {type: numbers}\n- type: lines\n  path: bad\n  isolation: %s";

        assertThat(installed.run(pipeline.formatted("process")).expect(2).err())
                .containsPattern("p.yaml:4:.*that name is bad");
        assertThat(installed.run(pipeline.formatted("proces")).expect(2).err())
                .containsPattern("p.yaml:5:.*one of none, process");
        installed.addToPolicy("isolate { memory \"1m\"; };");
        assertThat(installed.run(pipeline.formatted("process")).expect(2).err())
                .containsPattern("security.policy:\\d+.*at least 128m");
    }

    @Test
    void theChildSeesOnlyWhatItIsGrantedAndStopsInOrder() throws Exception {
        installed.write("neighbour.txt", "private");
        installed.write("token", "hunter2secret");
        Path feeds = Files.createDirectories(installed.work.resolve("feeds"));
        Files.writeString(feeds.resolve("today"), "public");
        installed.environment.putAll(Map.of("PROBE_REGION", "north", "OTHER", "x"));
        installed.addToPolicy("grant " + PROBE + " { permission java.lang.RuntimePermission \"getenv.PROBE_*\";"
                + " permission java.io.FilePermission \"" + feeds + "/-\", \"read\";"
                + " permission java.io.FilePermission \"${stagecoach.home}/-\", \"read\"; };"
                + " isolate " + PROBE + " {};");
        Installation.Running running = startAsleep("token: '${file:token}', isolation: none");
        Path child = Path.of("/proc/" + childOf(running).pid());
        Path work = Path.of(child + "/root" + installed.work);

        assertThat(Files.readString(work.resolve("feeds/today"))).isEqualTo("public");
        assertThat(Files.isWritable(work.resolve("feeds/today"))).isFalse();
        for (String hidden : List.of("neighbour.txt", "token", "p.yaml", "stagecoach/etc/security.policy")) {
            assertThat(Files.isRegularFile(work.resolve(hidden))).as(hidden).isFalse();
        }
        assertThat(child.resolve("root/etc/passwd")).doesNotExist();
        assertThat(Files.readString(child.resolve("environ")).split("\0", 0))
                .filteredOn(variable -> !variable.startsWith("STAGECOACH_WITHHELD="))
                .containsExactlyInAnyOrder("PROBE_REGION=north", "LC_ALL=C.UTF-8", "PWD=/");
        assertThat(Files.readString(child.resolve("cmdline"))).doesNotContain("hunter2");
        for (String namespace : List.of("ns/net", "ns/pid", "ns/user")) {
            assertThat(Files.readSymbolicLink(child.resolve(namespace)))
                    .isNotEqualTo(Files.readSymbolicLink(Path.of("/proc/self", namespace)));
        }

        running.signal("TERM");
        assertThat(running.finish().expect(143).err())
                .contains("cancelled true", "out: aborted")
                .doesNotContain("killed");
        assertThat(processesOfTheTest()).isEmpty();
    }

    @Test
    void aKilledChildFailsItsRunAndAKilledParentTakesItsChildAlong() throws Exception {
        Installation.Running first = startAsleep("isolation: process");
        childOf(first).destroyForcibly();
        assertThat(first.finish().expect(1).err()).contains("the process of library \"probe\" was ended by signal 9");

        Installation.Running second = startAsleep("isolation: process");
        second.signal("KILL");
        second.finish();
        while (!processesOfTheTest().isEmpty()) {
            Thread.sleep(10);
        }
    }

    @Test
    void withoutAWorkingBubblewrapTheRunIsRefused() throws Exception {
        Path programs = Files.createDirectories(installed.work.resolve("programs"));
        Files.createSymbolicLink(programs.resolve("dirname"), Path.of("/usr/bin/dirname"));
        installed.environment.put("PATH", programs.toString());
        String pipeline = "stages: [{type: numbers, isolation: process}, {type: file-target, path: out.jsonl}]";

        assertThat(installed.run(pipeline).expect(2).err())
                .contains("must be isolated and can't be", "bwrap is not on the PATH");

        Path refusing = installed.write("programs/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1\n");
        assertThat(refusing.toFile().setExecutable(true)).isTrue();
        assertThat(installed.run(pipeline).expect(2).err())
                .contains("must be isolated and can't be", "bwrap: No permissions");
        assertThat(installed.work.resolve("out.jsonl")).doesNotExist();
    }

    private Installation.Running startAsleep(String options) throws Exception {
        Installation.Running running = installed.startRun(
                "stages: [{type: numbers, mishap: sleep, " + options + "}, {id: out, type: lines, path: out.txt}]");
        while (!Files.readString(running.err()).contains("asleep")) {
            assertThat(running.process().isAlive())
                    .as(Files.readString(running.err()))
                    .isTrue();
            Thread.sleep(10);
        }
        return running;
    }

    private static ProcessHandle childOf(Installation.Running running) {
        return running.process()
                .descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    private List<ProcessHandle> processesOfTheTest() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(installed.work.toString()))
                .toList();
    }
}
