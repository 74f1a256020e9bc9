package io.stagecoach.stage.file;

import static io.stagecoach.stage.file.Workbench.succeeds;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Operation;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileTargetTest {
    private Workbench bench;

    @BeforeEach
    void makeWorkbench(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    @Test
    void failedRunLeavesTheOldFileAndNothingElse() throws IOException {
        bench.write("a.csv", "id\n" + "1\n".repeat(50_000) + "\"open");
        bench.write("out/b.csv", "old");
        assertThat(bench.copy("path: a.csv", "path: out/b.csv").status()).isEqualTo(Report.Status.FAILED);
        assertThat(bench.read("out/b.csv")).isEqualTo("old");
        assertThat(bench.list("out")).containsExactly("b.csv");
    }

    @Test
    void aNameThatEndsInBz2IsPackedAndUnpacked() throws IOException {
        bench.write("a.csv", "id\n1\n");
        succeeds(bench.copy("path: a.csv", "path: b.jsonl.BZ2"));
        assertThat(Files.readAllBytes(bench.folder().resolve("b.jsonl.BZ2"))).startsWith('B', 'Z', 'h');
        succeeds(bench.copy("path: b.jsonl.BZ2", "path: c.csv"));
        assertThat(bench.read("c.csv")).isEqualTo("id\n1\n");
    }

    @Test
    void aDeleteIsWrittenOnlyWithItsOperation() throws IOException {
        StageTester changes = StageTester.of(FileTarget.class)
                .option("path", bench.folder().resolve("b.csv"))
                .input(Operation.UPSERT, List.of(Map.of("id", 1)))
                .input(Operation.DELETE, List.of(Map.of("id", 1)));
        assertThatThrownBy(changes::run).hasMessageContaining("operationField");

        changes.option("operationField", "op").run();

        assertThat(bench.read("b.csv")).isEqualTo("id,op\n1,upsert\n1,delete\n");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingKeepsLinksAndPermissions() throws IOException {
        bench.write("a.csv", "id\n1\n");
        Path real = Files.setPosixFilePermissions(
                bench.write("real.csv", "old"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(bench.folder().resolve("link.csv"), real);
        succeeds(bench.copy("path: a.csv", "path: link.csv"));
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("id\n1\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void pipeIsReadOnceAndWrittenInPlace() throws Exception {
        Path pipe = bench.folder().resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Workbench other = new Workbench(bench.folder().resolve("other"));
        other.write("a.csv", "id\n1\n");
        CompletableFuture<Report> writing =
                CompletableFuture.supplyAsync(() -> other.copy("path: a.csv", "path: ../pipe"));
        succeeds(bench.copy("path: pipe, format: jsonl", "path: out.csv"));
        succeeds(writing.get());
        assertThat(bench.read("out.csv")).isEqualTo("id\n1\n");
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }

    @Test
    void emptyInputGivesAHeaderOrAnEmptyArray() throws IOException {
        bench.write("a.csv", "id,name\n");
        succeeds(bench.copy("path: a.csv", "path: out.tsv"));
        succeeds(bench.copy("path: a.csv", "path: out.json"));
        assertThat(bench.read("out.tsv")).isEqualTo("id\tname\n");
        assertThat(bench.read("out.json")).isEqualTo("[]\n");
    }

    @Test
    void fieldThatComesAfterTheHeaderStopsTheRunUnlessItIsListed() throws IOException {
        bench.write("1.jsonl", "{\"a\":1}\n");
        bench.write("2.jsonl", "{\"a\":2,\"b\":[3,4]}\n");
        assertThat(bench.copy("path: '*.jsonl'", "path: out.csv").message()).contains("no place for [b]", "`columns`");
        succeeds(bench.copy("path: '*.jsonl'", "path: out.csv, columns: [b, a]"));
        assertThat(bench.read("out.csv")).isEqualTo("b,a\n,1\n\"[3,4]\",2\n");
    }

    @Test
    void characterThatTheEncodingLacksFails() throws IOException {
        bench.write("a.csv", "name\nZoë\n");
        succeeds(bench.copy("path: a.csv", "path: out.csv, encoding: windows-1252, lineEnd: crlf"));
        assertThat(bench.folder().resolve("out.csv")).hasBinaryContent("name\r\nZoë\r\n".getBytes(ISO_8859_1));
        assertThat(bench.copy("path: a.csv", "path: out.csv, encoding: US-ASCII")
                        .message())
                .contains("`encoding`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "e.csv",
                "e.csv.gz",
                "e.json",
                "e.json.gz",
                "e.jsonl",
                "e.csv, encoding: UTF-16",
                "e.json, encoding: UTF-16"
            })
    void errorRowsAreAddedRunAfterRunAndSurviveRotation(String options) throws IOException {
        succeeds(reject("", options));
        succeeds(reject("x,2\n", options));
        succeeds(reject("", options));
        succeeds(reject("y,3\nz,4\n", options));
        assertThat(rejected(options)).containsExactly("x", "y", "z");

        Files.delete(
                bench.folder().resolve("errors").resolve(bench.list("errors").get(0)));
        succeeds(reject("w,5\n", options));
        assertThat(rejected(options)).containsExactly("w");
        assertThat(bench.list("errors")).hasSize(1);
    }

    @Test
    void errorRowsOfAnyShapeFollowTheExistingHeader() throws IOException {
        bench.write("errors/e.csv", "error_message,error_code,n,id,error_stage,error_field\nold,,,,,");
        succeeds(reject("x,2\nshort\n", "e.csv"));
        assertThat(bench.read("errors/e.csv").lines())
                .hasSize(4)
                .contains("old,,,,,")
                .anyMatch(line -> line.endsWith(",bad-value,2,x,in,id"))
                .anyMatch(line -> line.contains("Other fields: {") && line.contains("\"\"text\"\":\"\"short\"\""));
    }

    @Test
    void rowsJoinAnArrayThatSomeoneElseWrote() throws IOException {
        bench.write("errors/e.json", "[ {\"id\": \"old\"} ]  ");
        succeeds(reject("x,2\n", "e.json"));
        assertThat(rejected("e.json")).containsExactly("old", "x");

        bench.write("errors/e.json", "{\"id\": [1]}");
        assertThat(reject("x,2\n", "e.json").message()).contains("not a JSON array");
        assertThat(bench.read("errors/e.json")).isEqualTo("{\"id\": [1]}");
    }

    @Test
    void tableNameCannotLeaveTheFolder() {
        Path path = Path.of("out", "${table}", "rows.csv");
        assertThat(FilePlace.forTable(path, "..")).isEqualTo(Path.of("out", "%2E.", "rows.csv"));
        assertThat(FilePlace.forTable(path, "a/../%2F")).isEqualTo(Path.of("out", "a%2F..%2F%252F", "rows.csv"));
        assertThat(FilePlace.forTable(path, "sales.orders")).isEqualTo(Path.of("out", "sales.orders", "rows.csv"));
    }

    private Report reject(String lines, String options) throws IOException {
        bench.write("a.csv", "id,n\n1,1\n" + lines);
        return bench.run("""
                stages:
                  - {id: in, type: file-source, path: a.csv, types: {id: integer}}
                  - {id: out, type: file-target, path: out.csv}
                  - {id: errors, type: file-target, input: in.errors, path: errors/%s}
                """.formatted(options));
    }

    private List<String> rejected(String options) throws IOException {
        succeeds(bench.copy("path: errors/" + options, "path: rejected.jsonl"));
        return bench.read("rejected.jsonl")
                .lines()
                .map(line -> line.replaceAll(".*\"id\":\"(\\w+)\".*", "$1"))
                .toList();
    }
}
