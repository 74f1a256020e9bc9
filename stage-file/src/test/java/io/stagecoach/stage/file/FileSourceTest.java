package io.stagecoach.stage.file;

import static io.stagecoach.stage.file.Workbench.gzip;
import static io.stagecoach.stage.file.Workbench.succeeds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    private Workbench bench;

    @BeforeEach
    void makeWorkbench(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    @Test
    void globReadsFilesInOrderWhateverTheirColumnOrderAndPacking() throws IOException {
        bench.write("in [1]/b/c/2.CSV.GZ", gzip("NAME;id\nb;", "2\n"));
        bench.write("in [1]/a.csv", "id,name\n1,a\n");
        bench.write("in [1]/c.tsv", "id\n3\n");
        bench.write("in [1]/d.ndjson", "{\"name\":\"d\",\"id\":4}\n");
        bench.write("in [1]/._a.csv", "hidden\nx\n");
        succeeds(bench.copy("path: 'in [1]/**/*'", "path: out.csv"));
        assertThat(bench.read("out.csv")).isEqualTo("id,name\n1,a\n2,b\n3,\n4,d\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv", "a.jsonl", "a.csv.gz", "a.xlsx", "a.ZIP"})
    void workbookIsToBeSavedAsCsv(String name) throws IOException {
        for (String start : new String[] {"504b030414000600", "d0cf11e0a1b11ae1"}) {
            bench.write(name, HexFormat.of().parseHex(start));
            assertThat(bench.copy("path: " + name, "path: out.csv").toString())
                    .contains(name + " is a workbook or a zip archive", "as CSV");
        }
    }

    @Test
    void jsonNullIsMarkedUnlessTheTargetIsPlain() throws IOException {
        bench.write("a.csv", "id,doc\n1,null\n");
        succeeds(bench.copy("path: a.csv, types: {doc: json}", "path: marked.jsonl"));
        succeeds(bench.copy("path: marked.jsonl, types: {doc: json}", "path: plain.jsonl, plain: true"));
        assertThat(bench.read("marked.jsonl")).isEqualTo("{\"id\":\"1\",\"doc\":{\"$json\":null}}\n");
        assertThat(bench.read("plain.jsonl")).isEqualTo("{\"id\":\"1\",\"doc\":null}\n");
    }

    @Test
    void emptyFieldsOfAFileThatQuotesEverythingAreCountedUntilNullTextSettlesThem() throws IOException {
        bench.write("a.csv", "\"id\",\"note\"\n\"1\",\"\"\n");
        assertThat(bench.copy("path: a.csv", "path: out.jsonl").toString()).contains("empty texts that may be NULL");
        assertThat(bench.read("out.jsonl")).isEqualTo("{\"id\":\"1\",\"note\":\"\"}\n");
        assertThat(bench.copy("path: a.csv, nullText: '\"\"'", "path: out.jsonl")
                        .toString())
                .doesNotContain("may be NULL");
        assertThat(bench.read("out.jsonl")).isEqualTo("{\"id\":\"1\",\"note\":null}\n");
    }

    @Test
    void formulaIsMarkedInAnyWidthAndReadsBack() throws IOException {
        String json = "{\"=a\":\"\\t=1+1\",\"b\":\"＝1+1\",\"c\":\"＠x\",\"d\":\"－5\",\"e\":\"（x）\"}\n";
        bench.write("a.jsonl", json);
        succeeds(bench.copy("path: a.jsonl", "path: out.csv"));
        assertThat(bench.read("out.csv")).isEqualTo("'=a,b,c,d,e\n'\t=1+1,'＝1+1,'＠x,－5,（x）\n");
        succeeds(bench.copy("path: out.csv", "path: back.jsonl"));
        assertThat(bench.read("back.jsonl")).isEqualTo(json);
    }

    @Test
    void existingFileIsTakenLiterally() throws IOException {
        bench.write("a[1].csv", "id\n1\n");
        bench.write("a1.csv", "id\n2\n");
        succeeds(bench.copy("path: 'a[1].csv'", "path: '${table}-copy.csv'"));
        assertThat(bench.read("a[1]-copy.csv")).isEqualTo("id\n1\n");
    }

    @Test
    void patternNeverMatchesATemporaryFile() throws IOException {
        Path hidden = bench.write("in/.a.csv", "id\n");
        Files.writeString(new Journal(hidden, bench.folder(), "key").temporary(), "id\n");
        assertThat(Glob.expand(bench.folder().resolve("in/.*")))
                .containsExactly(new Glob.Match(hidden, FileVersion.of(hidden)));
    }

    @Test
    void mistakesAreFoundBeforeAnythingIsWritten() throws IOException {
        bench.write("a.csv", "id\n1\n");
        bench.write("a.dat", "id\n1\n");
        Map.of(
                        "path: 'none/*.csv'", "no file matches",
                        "path: b.csv", "does not exist",
                        "path: .", "is a folder",
                        "path: a.dat", "`format`",
                        "path: a.csv, types: {idd: integer}", "[idd]",
                        "path: a.csv, dateFormat: dd/MM/yyyy", "`types`")
                .forEach((options, cause) -> {
                    Report report = bench.copy(options, "path: out.csv");
                    assertThat(report.status()).as(options).isEqualTo(Report.Status.INVALID);
                    assertThat(report.toString()).contains(cause);
                });
        assertThat(bench.folder().resolve("out.csv")).doesNotExist();
    }

    @Test
    void gzipCutAnywhereInItsLastMemberFails() throws IOException {
        byte[] whole = gzip("id\n1\n", "2\n");
        for (int length = gzip("id\n1\n").length + 1; length < whole.length; length += 4) {
            bench.write("a.csv.gz", Arrays.copyOf(whole, length));
            assertThat(bench.copy("path: a.csv.gz", "path: out.csv").toString()).contains("can't read", "a.csv.gz");
            assertThat(bench.folder().resolve("out.csv")).doesNotExist();
        }
    }

    @Test
    void standardStreamsCarryRows() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        succeeds(bench.run(
                "stages: [{id: in, type: file-source, path: '-', format: csv, types: {id: integer}}, {id: out, type: file-target, path: '-'}]",
                new ByteArrayInputStream("id,name\n1,\n".getBytes(UTF_8)),
                out));
        assertThat(out.toString(UTF_8)).isEqualTo("{\"id\":1,\"name\":null}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.csv", "out.csv.gz", "out.json", "out.json.gz"})
    void failedRunResumesInsideTheFileWithEveryRowOnce(String name) throws IOException {
        String pipeline = failPartWay(name);
        assertThat(bench.folder().resolve("out/" + name)).doesNotExist();

        succeeds(bench.run(pipeline));
        succeeds(bench.copy("path: out/" + name, "path: again.csv"));
        assertThat(bench.read("again.csv")).isEqualTo(bench.read("a.csv").replace("bad\n", ""));
        assertThat(bench.read("errors.jsonl").lines())
                .singleElement()
                .asString()
                .contains("\"line\":2", "\"text\":\"bad\"");
        assertThat(bench.list("out")).containsExactly(name);
    }

    @Test
    void fileThatChangedSinceTheCheckpointStopsTheRun() throws IOException {
        String pipeline = failPartWay("out.csv");
        bench.write("a.csv", "id,name\n1,other\n");
        assertThat(bench.run(pipeline).message())
                .contains("a.csv has changed", "--restart", "repeats those already committed");
    }

    @Test
    void fileThatWasReadToItsEndAndHasChangedStopsTheRunButMayBeMovedAway() throws IOException {
        Path finished = bench.write("a.1.csv", "id,name\n1,first\n");
        String pipeline = failPartWay("a*.csv", "out.csv");
        bench.write("a.1.csv", "id,name\n1,first\n2,second\n");
        assertThat(bench.run(pipeline).message()).contains("a.1.csv has changed");

        Files.delete(finished);
        Workbench.succeeds(bench.run(pipeline));
        assertThat(bench.read("out/out.csv")).containsOnlyOnce("first");
    }

    private String failPartWay(String name) throws IOException {
        return failPartWay("a.csv", name);
    }

    private String failPartWay(String source, String name) throws IOException {
        bench.write(
                "a.csv",
                IntStream.range(0, 200)
                        .mapToObj(id -> id + ",\"a\nb\"\n")
                        .collect(Collectors.joining("", "id,name\nbad\n", "")));
        Path fault = bench.write("fault", "");
        String pipeline = """
                commitEvery: 1ms
                batchSize: 3
                parallelism: 1
                stages:
                  - {id: in, type: file-source, path: '%s'}
                  - {id: faults, type: faults, whileExists: fault}
                  - {id: out, type: file-target, path: out/%s}
                  - {id: errors, type: file-target, input: in.errors, path: errors.jsonl}
                """.formatted(source, name);
        assertThat(bench.run(pipeline).message()).contains("failing as asked");
        Files.delete(fault);
        return pipeline;
    }
}
