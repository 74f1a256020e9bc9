package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the manual's pipelines, and compares the results that it states. */
class ManualExamplesIT extends InstalledTestBase {
    private static final Pattern STATED_VALUE =
            Pattern.compile("`([^`]+ [^`]+)`\\s+is\\s+(?:`([^`]+)`|(true|false|NULL))");

    @TestFactory
    Stream<DynamicTest> eachPipelineAndFragmentRuns() throws IOException {
        return new ExampleRuns(installed, null).tests(ExampleRuns.Need.NOTHING);
    }

    @Test
    void noExampleHidesUnderAnotherLanguage() throws IOException {
        assertThat(Manual.examples())
                .filteredOn(example -> !List.of("yaml", "java").contains(example.language()))
                .allSatisfy(example -> assertThat(example.text())
                        .as("%s needs ```yaml or ```java to be run", example)
                        .doesNotContainPattern("(?m)^stages:|^ *- \\{?(id|type):|^@Stage|\"reader\" *:"));
    }

    @Test
    void explodeMakesTheRowsThatItsExampleSays() throws IOException {
        try (ExampleRuns runs = new ExampleRuns(installed, null)) {
            Manual.Example example = Manual.examples("yaml").stream()
                    .filter(each -> each.text().contains("小王,小七 becomes two rows"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Files.readString(runs.run(example).resolve("result.jsonl")))
                    .contains("\"name\":\"小王\"", "\"name\":\"小七\"");
        }
    }

    @Test
    void expressionsHaveTheStatedValues() throws IOException {
        List<MatchResult> statements =
                STATED_VALUE.matcher(Manual.page("expressions.md")).results().toList();
        assertThat(statements).hasSizeGreaterThan(5);
        try (ExampleRuns runs = new ExampleRuns(installed, null)) {
            for (MatchResult stated : statements) {
                List<Row> rows = through(runs, Map.of("n", 0L), "compute", "fields", Map.of("x", stated.group(1)));
                String value = rows.get(0).isNull("x") ? "NULL" : rows.get(0).getString("x");
                assertThat(value)
                        .as(stated.group(1))
                        .isEqualTo(stated.group(2) != null ? stated.group(2) : stated.group(3));
            }
        }
    }

    @Test
    void setOperationReadsEachWordOfItsTable() throws IOException {
        try (ExampleRuns runs = new ExampleRuns(installed, null)) {
            for (List<String> row :
                    Manual.table("transforms.md", "| operation | code | name | letter | Debezium | flag of a diff |")) {
                for (String cell : row.subList(1, row.size()).stream()
                        .filter(text -> !text.isEmpty())
                        .toList()) {
                    assertThat(through(
                                    runs,
                                    Map.of("op", cell.replace("`", ""), "id", 1L),
                                    "set-operation",
                                    "field",
                                    "op"))
                            .as(cell)
                            .map(changed -> changed.operation().name().toLowerCase(Locale.ROOT))
                            .isEqualTo(row.get(0).startsWith("none") ? List.of() : List.of(row.get(0)));
                }
            }
        }
    }

    /** What one stage makes of one row. */
    private static List<Row> through(
            ExampleRuns runs, Map<String, Object> row, String type, String option, Object value) {
        List<Row> rows = new ArrayList<>();
        Report report = runs.stagecoach.run(Pipeline.named("one-row")
                .source("in", (offset, size, out) -> {
                    out.add(Row.of(row));
                    out.noMoreData();
                    return Offset.of(1);
                })
                .stage("it", type)
                .option(option, value)
                .target("out", batch -> batch.forEach(rows::add))
                .build());
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        return rows;
    }

    @Test
    void textIsReadAsTheTablesOfTypesSay() throws IOException {
        Conversion conversion = new Conversion(Optional.empty());
        Map<String, Type> types =
                Map.of("boolean", Type.BOOLEAN, "number", Type.DECIMAL, "date", Type.DATE, "time", Type.TIME);
        for (List<String> row : Manual.table("types.md", "| as | accepted |")) {
            for (String text : types.containsKey(row.get(0)) ? Manual.code(row.get(1)) : List.<String>of()) {
                assertThat(conversion.convert(text, types.get(row.get(0))))
                        .as(text)
                        .isNotNull();
            }
        }
        for (List<String> row : Manual.table("types.md", "| text | could be | set on the `file-source` |")) {
            Type type = row.get(2).contains("date") ? Type.DATE : Type.DECIMAL;
            assertThatThrownBy(() -> conversion.convert(Manual.code(row.get(0)).get(0), type), row.get(0))
                    .isInstanceOf(ValueException.class);
        }
        Map<String, Type> kinds = Map.of(
                "Boolean",
                Type.BOOLEAN,
                "Long",
                Type.BIGINT,
                "Float",
                Type.DOUBLE,
                "BigDecimal",
                Type.DECIMAL,
                "LocalDate",
                Type.DATE,
                "LocalTime",
                Type.TIME,
                "LocalDateTime",
                Type.TIMESTAMP,
                "Instant",
                Type.TIMESTAMP_TZ,
                "byte[]",
                Type.BYTES,
                "UUID",
                Type.UUID);
        for (List<String> row : Manual.table("types.md", "| kind | `Row.get` returns | written as text |")) {
            for (String text : Manual.code(row.get(2))) {
                Object value = conversion.convert(
                        text, kinds.get(Manual.code(row.get(1)).get(0)));
                assertThat(conversion.convert(value, Type.TEXT)).isEqualTo(text);
            }
        }
    }
}
