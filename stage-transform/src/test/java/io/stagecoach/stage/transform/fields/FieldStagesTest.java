package io.stagecoach.stage.transform.fields;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchBuilder;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class FieldStagesTest {
    private static final List<String> NAMES =
            List.of("小明", "小兰", "小爱", "张三", "李四", "王五", "赵六", "xiao ai", "wang wu ", "小王,小七", "小八,小九");

    private static StageTester users(Class<? extends Processor> stage) {
        return StageTester.of(stage)
                .input(IntStream.range(0, NAMES.size())
                        .mapToObj(index -> row("id", index == 0 ? 1 : index + 2, "name", NAMES.get(index)))
                        .toList());
    }

    private static Batch keyed() {
        BatchBuilder rows =
                new BatchBuilder(Schema.of(Field.of("id", Type.INTEGER), Field.of("tags", Type.list(Type.TEXT)))
                        .withKey(List.of("id")));
        rows.column(0).addPacked(1);
        rows.column(1).add(List.of("a", "b"));
        rows.endRow();
        return rows.build();
    }

    private static Schema schemaOf(StageTester tester) {
        return tester.input(keyed()).run().batches(BatchMaker.MAIN).get(0).schema();
    }

    @Test
    void regexFindsTheNamesThatContainEitherCharacter() {
        for (StageTester tester : List.of(
                users(Regex.class).option("pattern", "明|三").option("match", "contains"),
                users(Regex.class).option("pattern", ".*(明|三).*"))) {
            assertThat(tester.option("field", "name").run().rows())
                    .hasSize(11)
                    .filteredOn(row -> row.get("matched").equals(true))
                    .extracting(row -> row.get("id"))
                    .containsExactly(1L, 5L);
        }
    }

    @Test
    void capturesAreTypedOrTheRowIsAnErrorRow() {
        Outcome outcome = StageTester.of(Regex.class)
                .option("field", "line")
                .option("pattern", "(?<day>\\S+)( x(?<n>\\d+))?")
                .option("captures", row("n", "integer", "day", "date"))
                .option("formats", Map.of("day", "d/M/yyyy"))
                .input(
                        row("line", "1/2/2024 x3"),
                        row("line", "1/2/2024"),
                        row("line", "a b"),
                        row("line", null),
                        row("line", "30/2/2024"))
                .run();
        LocalDate day = LocalDate.of(2024, 2, 1);
        assertThat(outcome.rows())
                .extracting(row -> Arrays.asList(row.get("matched"), row.get("n"), row.get("day")))
                .containsExactly(
                        List.of(true, 3L, day),
                        Arrays.asList(true, null, day),
                        Arrays.asList(false, null, null),
                        Arrays.asList(false, null, null));
        assertThat(outcome.errors())
                .singleElement()
                .satisfies(error -> assertThat(error).containsEntry("error_field", "day"));
    }

    @Test
    void capturesMustPairWithGroups() {
        assertThat(users(Regex.class)
                        .option("field", "name")
                        .option("pattern", "(.)(.)")
                        .option("captures", Map.of("a", "text"))
                        .runExpectingFailure()
                        .message())
                .contains("2 groups for 1 captures");
    }

    @Test
    void selectKeepsRenamesAndCasts() {
        Outcome outcome = StageTester.of(Select.class)
                .option("keep", List.of("day", "N"))
                .option("rename", Map.of("n", "day", "day", "n"))
                .option("cast", Map.of("n", "smallint", "day", "date"))
                .option("formats", Map.of("day", "yyyy年M月d日"))
                .input(
                        row("n", "1", "x", 0, "day", "2024年5月6日"),
                        row("n", "70000", "x", 0, "day", ""),
                        row("n", "2", "x", 0))
                .run();
        assertThat(outcome.rows()).containsExactly(row("n", LocalDate.of(2024, 5, 6), "day", 1L), row("day", 2L));
        assertThat(outcome.batches(BatchMaker.MAIN).get(0).schema().names()).containsExactly("n", "day");
        assertThat(outcome.errors())
                .singleElement()
                .satisfies(error ->
                        assertThat(error).containsEntry("n", "70000").containsEntry("error_code", "bad-value"));
    }

    @Test
    void selectReportsMistakes() {
        assertThat(users(Select.class)
                        .option("drop", "nmae")
                        .runExpectingFailure()
                        .message())
                .contains("Did you mean \"name\"?");
        assertThat(users(Select.class)
                        .option("rename", Map.of("id", "name"))
                        .runExpectingFailure()
                        .message())
                .contains("one name");
        assertThat(users(Select.class)
                        .option("cast", Map.of("id", "uuid"))
                        .runExpectingFailure()
                        .message())
                .contains("can't be cast");
        assertThat(users(Select.class)
                        .option("cast", Map.of("name", "date"))
                        .option("formats", Map.of("name", "yyyy-mm-dd"))
                        .runExpectingFailure()
                        .message())
                .contains("does not spell a whole date");
    }

    @Test
    void theKeyLastsWhileItIdentifiesRows() {
        assertThat(schemaOf(StageTester.of(Select.class)
                                .option("rename", Map.of("id", "no"))
                                .option("cast", Map.of("id", "text")))
                        .key())
                .containsExactly("no");
        assertThat(schemaOf(StageTester.of(Select.class).option("drop", "id")).key())
                .isEmpty();
        assertThat(schemaOf(StageTester.of(Compute.class).option("fields", Map.of("x", "id")))
                        .key())
                .containsExactly("id");
        assertThat(schemaOf(StageTester.of(Compute.class).option("fields", Map.of("ID", "0")))
                        .key())
                .isEmpty();
        assertThat(schemaOf(StageTester.of(Explode.class).option("field", "tags"))
                        .key())
                .isEmpty();
        assertThat(schemaOf(StageTester.of(Explode.class)
                                .option("field", "tags")
                                .option("position", "at")
                                .option("dropEmpty", true))
                        .key())
                .containsExactly("id", "at");
    }

    @Test
    void explodeSplitsDelimitedText() {
        assertThat(users(Explode.class)
                        .option("field", "name")
                        .option("separator", ",")
                        .run()
                        .rows())
                .hasSize(13)
                .endsWith(
                        row("id", 11L, "name", "小王"),
                        row("id", 11L, "name", "小七"),
                        row("id", 12L, "name", "小八"),
                        row("id", 12L, "name", "小九"));
    }

    @Test
    void explodeTakesListsAndJsonArraysAndLosesNoRow() {
        Outcome outcome = StageTester.of(Explode.class)
                .option("field", "v")
                .option("position", "at")
                .input(
                        Operation.UPSERT,
                        row("v", List.of("a")),
                        row("v", "[0.10, null]"),
                        row("v", List.of()),
                        row("v", "a,b"))
                .run();
        assertThat(outcome.rows())
                .containsExactly(
                        row("v", "a", "at", 1L),
                        row("v", new BigDecimal("0.10"), "at", 1L),
                        row("v", null, "at", 2L),
                        row("v", null, "at", null));
        assertThat(outcome.operations()).containsOnly(Operation.UPSERT);
        assertThat((String) outcome.errors().get(0).get("error_message")).contains("set `separator`");
    }

    @Test
    void aLongListLeavesInBoundedBatches() {
        Outcome outcome = StageTester.of(Explode.class)
                .option("field", "v")
                .option("separator", ",")
                .option("into", "part")
                .input(row("v", "x,".repeat(1999) + "x"))
                .run();
        assertThat(outcome.rows()).hasSize(2000);
        assertThat(outcome.batches(BatchMaker.MAIN)).allMatch(batch -> batch.byteSize() < 2 * Batch.FULL_BYTES);
    }

    @Nested
    class ComputeConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return users(Compute.class).option("fields", row("a", "12 / (id - 4)", "name", "upper(name) || a"));
        }
    }

    @Nested
    class SelectConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return users(Select.class).option("cast", Map.of("name", "text(2)")).option("drop", "id");
        }
    }

    @Nested
    class RegexConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return users(Regex.class)
                    .option("field", "name")
                    .option("pattern", "小(.+)")
                    .option("captures", Map.of("rest", "text(1)"));
        }
    }

    @Nested
    class ExplodeConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return users(Explode.class)
                    .option("field", "name")
                    .option("separator", ",")
                    .option("position", "at");
        }

        @Override
        protected RowCount rowCount() {
            return RowCount.MORE;
        }
    }
}
