package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts in the distribution: under the guard, in a heap of their own, and at their lines in the pipeline file. */
class ScriptsIT extends InstalledTestBase {
    private static String stage(String type, String... lines) {
        return "  - type: " + type + "\n    script: |\n"
                + String.join("\n", lines).indent(6);
    }

    private String pipeline(String... stages) throws IOException {
        installed.write("in.csv", "id\n1\n");
        return "stages:\n  - {type: file-source, path: in.csv}\n" + String.join("", stages)
                + "  - {type: file-target, path: out.jsonl}\n";
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void aParameterStaysAValue(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        installed.write(
                "p.yaml",
                pipeline(
                        stage(
                                "javascript",
                                "let n = ${param:n} + 1;",
                                "var js = [${param:x}, '<${param:x}>', `${n}${param:x}`];"),
                        stage(
                                "java",
                                "out.add(row).set(\"java\", Arrays.asList(new Object[] {${param:x}, \"<${param:x}>\", ${param:n} + 1}));"),
                        stage(
                                "groovy",
                                "def n = ${param:n} + 1",
                                "out.add(row).set('groovy', [${param:x}, '<${param:x}>', \"${n}${param:x}\"])")));
        installed
                .command("run", "p.yaml", "-p", "n=41", "-p", "x='\"`\\ ${n} */")
                .expect(0);
        assertThat(installed.read("out.jsonl").strip())
                .isEqualTo(
                        "{\"id\":\"1\",\"n\":42,\"js\":[\"X\",\"<X>\",\"42X\"],\"java\":[\"X\",\"<X>\",42],\"groovy\":[\"X\",\"<X>\",\"42X\"]}"
                                .replace("X", "'\\\"`\\\\ ${n} */"));
    }

    @Test
    void checkShowsCompileErrorsAtTheirLines() throws Exception {
        installed.write(
                "p.yaml",
                pipeline(
                        stage("javascript", "var a = 1;", "var b = ;"),
                        stage("java", "out.add(row);", "  missing();"),
                        stage("groovy", "out.add(row)", "new Missing()")));
        Installation.Result result = installed.command("check", "p.yaml").expect(2);
        assertThat(result.out() + result.err()).contains("p.yaml:6:", "p.yaml:10:", "p.yaml:14:7: groovy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "groovy"})
    void aScriptMayNotReadAFile(String type) throws Exception {
        Path secret = installed.write("secret.txt", "hidden");
        String read = "java.nio.file.Files.readAllBytes(new java.io.File(\"" + secret + "\").toPath());";
        assertThat(installed
                        .run(pipeline(stage(type, "out.add(row);", read)))
                        .expect(1)
                        .err())
                .contains("line 2 of `script`", "may not read " + secret);
    }

    static Stream<String> hoarders() {
        return Stream.of(
                stage("javascript", "var all = [];", "while (true) all.push(new Array(1000).fill(1));"),
                stage(
                        "java",
                        "List all = new ArrayList(); out.add(row);",
                        "while (all != null) all.add(new long[100]);"),
                stage("groovy", "def all = []; out.add(row)", "while (true) all << new long[100]"));
    }

    @ParameterizedTest
    @MethodSource("hoarders")
    void runawayAllocationFailsTheStageAndTheRunEndsInOrder(String stage) throws Exception {
        installed.environment.put("JAVA_OPTS", "-Xmx96m");
        assertThat(installed.run(pipeline(stage)).expect(1).err()).contains("line 2 of `script`", "out of memory");
        assertThat(installed.read("report.json")).contains("failed");
        assertThat(Files.exists(installed.work.resolve("out.jsonl"))).isFalse();
    }

    @Test
    void aSignalStopsAScriptLongBeforeItsTimeout() throws Exception {
        Installation.Running run =
                installed.startRun(pipeline(stage("javascript", "print('spinning'); for (;;);") + "    timeout: 1h\n"));
        run.await(() -> said(run).contains("spinning"));
        run.signal("TERM");
        run.finish().expect(143);
        assertThat(installed.read("report.json")).contains("stopped");
    }

    private static String said(Installation.Running run) {
        try {
            return Files.readString(run.err());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
