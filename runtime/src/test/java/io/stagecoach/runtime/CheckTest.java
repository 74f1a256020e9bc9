package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.CheckResult;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Problem;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest extends PipelineTestBase {
    private List<String> problems(String yaml) {
        return stagecoach.check(pipeline(yaml)).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    @Test
    void everyProblemIsListedAtItsPlace() {
        assertThat(problems("""
                batchsize: 10
                timeZone: Europe/Berlim
                stages:
                  - id: in
                    type: numbers
                    store: ${param:where}
                    limit: ten
                    splits: 9
                    pause: 5
                    tables: {a: b}
                  - id: in
                    type: sqare
                  - id: out
                    type: table
                    store: ${env:STAGECOACH_NO_SUCH_VARIABLE}
                    tabel: t
                    input: inn
                """))
                .containsExactly(
                        "pipeline:1:1: a pipeline has no option \"batchsize\". Did you mean \"batchSize\"?",
                        "pipeline:2:11: there is no time zone \"Europe/Berlim\". Did you mean \"Europe/Berlin\"?",
                        "pipeline:6:12: the parameter \"where\" is not set. Pass it with -p where=VALUE, or among a server's parameters.",
                        "pipeline:7:12: \"limit\" must be a whole number, not \"ten\"",
                        "pipeline:8:13: \"splits\" must be at most 8, not 9",
                        "pipeline:9:12: \"pause\" must be a duration such as 500ms, 30s or 5m, not \"5\"",
                        "pipeline:10:13: \"tables\" must be text, not a map",
                        "pipeline:11:9: two stages have the id \"in\"; give each an `id` of its own",
                        "pipeline:12:11: there is no stage \"sqare\". Did you mean \"square\"?",
                        "pipeline:15:12: the environment variable STAGECOACH_NO_SUCH_VARIABLE is not set",
                        "pipeline:16:5: table has no option \"tabel\". Did you mean \"table\"?",
                        "pipeline:17:12: no stage has the id \"inn\". Did you mean \"in\"?");
        assertThat(store.calls).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {id: a, type: square, input: b}, {id: b, type: square} | the stages form a cycle: a -> b -> a
            {id: a, type: square, input: a} | the stages form a cycle: a -> a
            {id: a, type: square, input: [in, in]} | is named twice
            {id: a, type: square, input: in.error} | has no output "error". Did you mean "errors"?
            {id: a, type: table, STORE, table: t}, {id: b, type: square} | "a" is a target and passes no rows on
            {id: a, type: table, STORE, table: t}, {id: b, type: table, STORE, table: t, input: in} | list both inputs
            {id: a, type: table, STORE} | table needs the option "table"
            {id: a, type: table, STORE, table: missing} | a: there is no such table
            {id: a, type: hash-join, key: n} | needs the option "with"
            {id: a, type: numbers, STORE, limit: 1, input: in} | takes no `input`
            {id: a.b, type: square} | may only hold letters
            {id: a, type: table, STORE, table: f(x, y, 2)} | "table" ends at its first comma. Inside braces
            {id: a, type: square, commitEvery: 5s} | It is a setting of the whole pipeline
            {id: a, type: square, password=hunter2} | has no option "password=...".
            {id: a, type: square, password hunter2} | has no option "password ...".
            {id: a} | needs a `type`
            {id: a, type: table, STORE, table: ~} | "table" is ~, which YAML reads as no value
            {id: a, id: b, type: square} | "id" is given twice
            {id: a, type: table, STORE, table: '${file:nowhere}'} | there is no such file
            """)
    void aMistakeGivesOneMessageAndNothingRuns(String stages, String message) {
        Report report = run("stages: [{id: in, type: numbers, STORE, limit: 1}, " + stages + "]");

        assertThat(report.status()).isEqualTo(Report.Status.INVALID);
        assertThat(report.message()).startsWith("pipeline:1:").contains(message).hasLineCount(1);
        assertThat(store.calls).doesNotContain("plan");
    }

    @Test
    void nullInCapitalsIsTextWhereTextIsWanted() {
        assertThat(succeeded(run("name: NULL\nstages: [{type: numbers, STORE, limit: 1}]"))
                        .pipeline())
                .isEqualTo("NULL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: \"top-secret",
                "password: *top-secret",
                "password: top-secret: x",
                "\tpassword: top-secret"
            })
    void aSyntaxErrorNamesItsLineWithoutQuotingIt(String line) {
        assertThat(problems("stages:\n  - type: numbers\n    " + line + "\n"))
                .singleElement()
                .asString()
                .matches("pipeline:[2-4]:\\d+: .*")
                .doesNotContain("top-secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hello", "[]", "stages:", "stages: []", "stages: [x]", "a: 1\n---\nb: 2"})
    void whatIsNoPipelineIsRefused(String yaml) {
        assertThat(run(yaml).status()).isEqualTo(Report.Status.INVALID);
    }

    @Test
    void valuesStayAsTheyWereWrittenAndAParameterCannotChangeTheStructure() throws IOException {
        Files.writeString(folder.resolve("name.txt"), "from file\n");
        String sneaky = "x\n    limit: 9 ${env:HOME}";

        succeeded(stagecoach.run(pipeline("""
                stages:
                  - type: numbers
                    STORE
                    limit: 1
                    tables: [007, no, 1e3, "${param:p}", "${file:name.txt}", "$${env:HOME}", "${other}"]
                  - {type: table, STORE, table: "${table}"}
                """, Map.of("p", sneaky))));

        assertThat(List.of("007", "no", "1e3", sneaky, "from file", "${env:HOME}", "${other}"))
                .allMatch(table -> store.rows(table).size() == 1);
    }

    @Test
    void aParameterThatMissesItsMarkIsPointedOut() {
        String yaml = "stages: [{type: numbers, STORE, limit: 1}, {type: table, STORE, table: 'out-${day}'}]";

        assertThat(stagecoach.run(pipeline(yaml, Map.of("day", "1"))).message()).contains("Did you mean ${param:day}?");
        succeeded(stagecoach.run(pipeline(yaml, Map.of("dya", "1"))));
        assertThat(log).anyMatch(line -> line.contains("does not use the parameter \"dya\""));
    }

    @Test
    void anchorsAndMergesAreFollowed() {
        succeeded(run("""
                stages:
                  - {id: &source in, type: numbers, STORE, limit: 2}
                  - &target {id: a, type: table, STORE, table: a}
                  - id: b
                    <<: *target
                    table: b
                    input: *source
                """));

        assertThat(store.numbers("b")).isEqualTo(below(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileFromWindowsReadsTheSame(String encoding) throws IOException {
        Path file = folder.resolve("nightly.yaml");
        String yaml =
                "\uFEFFstages:\r\n  - {type: numbers, store: %s, limit: 2}\r\n  - {type: table, store: %<s, table: 表}\r\n";
        Files.writeString(file, yaml.formatted(store.name), Charset.forName(encoding));

        assertThat(succeeded(stagecoach.run(Pipeline.read(file, Map.of()))).pipeline())
                .isEqualTo("nightly");
        assertThat(store.rows("表")).hasSize(2);
    }

    @Test
    void aFileInAnotherEncodingIsRefusedRatherThanGarbled() throws IOException {
        Path file = Files.writeString(folder.resolve("p.yaml"), "name: café\n", Charset.forName("ISO-8859-1"));

        assertThat(stagecoach.run(Pipeline.read(file, Map.of())).message()).contains("not UTF-8");
    }

    @Test
    void aCheckStatesGuaranteesAndWhatItCouldNotCheck() {
        CheckResult result = stagecoach.check(pipeline("""
                stages:
                  - {type: numbers, STORE, limit: 2}
                  - {type: square}
                  - {id: out, type: table, STORE, table: t}
                """));

        assertThat(result.problems()).isEmpty();
        assertThat(result.notes())
                .hasSize(2)
                .contains("out: exactly once")
                .anyMatch(note -> note.contains("not checked"));
        assertThat(store.calls).containsExactly("describe");
    }

    @Test
    void aSourceThatFindsNoTableIsTheOnlyProblemOfATargetThatIsNamedAfterIt() {
        String yaml = """
                stages:
                  - {id: in, type: numbers, STORE, limit: 1, tables: ['*']}
                  - {type: square}
                  - {id: out, type: table, STORE, table: '${table}'}
                  - {id: bad, type: table, STORE, table: '${table}', input: out.errors}
                """;
        assertThat(problems(yaml)).singleElement().asString().contains("no table matches");
        assertThat(problems(yaml.replace("'${table}'}", "missing}"))).hasSize(2);
    }

    @Test
    void anOptionThatWasTypedWithOneMoreWordIsOffered() {
        assertThat(problems("stages: [{type: numbers, storename: a, limit: 1}]"))
                .singleElement()
                .asString()
                .contains("Did you mean \"store\"?");
    }
}
