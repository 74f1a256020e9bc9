package io.stagecoach.stage.script.javascript;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class KettleStyleTest {
    static StageTester script(String script) {
        return StageTester.of(JavaScript.class).option("script", script);
    }

    private static StageTester users(String script) {
        return script(script).input(row("id", 1, "name", "小明", "age", 90), row("id", 3, "name", "小兰", "age", 92));
    }

    @Test
    void newVariablesBecomeFields() {
        Instant before = Instant.now().minusSeconds(1);
        List<Map<String, Object>> rows = users("var age1 = age * id + 100;\nvar date = new Date();")
                .run()
                .rows();
        assertThat(rows).extracting(row -> row.get("age1")).containsExactly(190L, 376L);
        assertThat(rows.get(0).keySet()).containsExactly("id", "name", "age", "age1", "date");
        assertThat((Instant) rows.get(0).get("date")).isAfter(before);
    }

    @Test
    void loopVariablesAndFunctionsAreNoFields() {
        String script = """
                function twice(x) { var inner = 2 * x; return inner; }
                const half = x => x / 2;
                sum = 0;
                for (var i = 0; i < 3; i++) { const step = twice(i); sum += step; }
                NAME = `${NAME}:${half(sum)}`;
                """;
        assertThat(users(script).run().rows().get(1)).isEqualTo(row("id", 3L, "name", "小兰:3", "age", 92L, "sum", 6L));
    }

    @Test
    void declaredFieldsAreTheOnlyOnesAndHaveTheirTypes() {
        Outcome outcome = users("var other = 1, part = id / 3, n = id == 1 ? 1.5 : 2;")
                .option("fields", row("part", "decimal(5,2)", "n", "integer"))
                .run();
        assertThat(outcome.rows())
                .containsExactly(row("id", 3L, "name", "小兰", "age", 92L, "part", new BigDecimal("1.00"), "n", 2L));
        assertThat(outcome.errors()).extracting(row -> row.get("error_field")).containsExactly("n");
    }

    @Test
    void statusSkipsAbortsAndFails() {
        assertThat(users("trans_Status = id == 1 ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION")
                        .run()
                        .rows())
                .containsExactly(row("id", 3L, "name", "小兰", "age", 92L));
        assertThat(users("if (id == 3) trans_Status = ABORT_TRANSFORMATION")
                        .run()
                        .rows())
                .hasSize(1);
        assertThat(users("trans_Status = ERROR_TRANSFORMATION")
                        .runExpectingFailure()
                        .message())
                .contains("ERROR_TRANSFORMATION");
    }

    @Test
    void anExceptionRejectsItsRowWithTheLine() {
        Outcome outcome =
                users("var a = 1;\nif (id == 1) throw new Error('no');").run();
        assertThat(outcome.rows()).hasSize(1);
        assertThat(outcome.errors().get(0)).containsEntry("error_message", "line 2 of `script`: Error: no");
    }

    @Test
    void timesKeepTheirKindAndDigits() {
        LocalDateTime time = LocalDateTime.parse("2021-05-19T11:27:46.123456");
        Map<String, Object> row = script("var same = t, hour = t.getHours(); d.setDate(d.getDate() + 1); var next = d;")
                .setting("timeZone", "Asia/Shanghai")
                .input(row("t", time, "d", LocalDate.of(2021, 5, 31)))
                .run()
                .rows()
                .get(0);
        assertThat(row)
                .containsEntry("same", time)
                .containsEntry("hour", 11L)
                .containsEntry("next", LocalDate.of(2021, 6, 1));
    }

    private static Map<String, Object> nested(int id, List<String> tags, String city, int day) {
        return row(
                "id",
                (long) id,
                "tags",
                tags,
                "addr",
                Map.of("at", Map.of("city", city)),
                "d",
                LocalDate.of(2021, 5, day));
    }

    @Test
    void editsInPlaceReachTheirFields() {
        StageTester tester = script("if (id == 2) { tags.push('b'); [addr.at][0].city = '北京'; later(d); }")
                .option("init", "function later(day) { day.setDate(day.getDate() + 1); }")
                .input(nested(1, List.of("a"), "x", 1), nested(2, List.of("a"), "x", 1));
        assertThat(tester.run().rows())
                .containsExactly(nested(1, List.of("a"), "x", 1), nested(2, List.of("a", "b"), "北京", 2));
        assertThat(tester.option("fields", List.of("tags")).run().rows().get(1))
                .isEqualTo(nested(2, List.of("a", "b"), "x", 1));
    }

    @Test
    void bytesAreEditedInPlaceAndAFunctionOfInitAssignsToAField() {
        Map<String, Object> row = script("b[0] = 7; rename();")
                .option("init", "function rename() { name = 'new'; }")
                .input(row("b", new byte[] {1, 2}, "name", "old"))
                .run()
                .rows()
                .get(0);
        assertThat(row).containsEntry("b", new byte[] {7, 2}).containsEntry("name", "new");
    }

    @Test
    void anEditThatItsFieldCannotHoldRejectsTheRow() {
        Outcome outcome = script("if (id == 1) d.setHours(5); else if (id == 2) tags.push(tags); else tags.push(1);")
                .input(
                        nested(1, List.of("a"), "x", 1),
                        nested(2, List.of("a"), "x", 1),
                        nested(3, List.of("a"), "x", 1))
                .run();
        assertThat(outcome.errors()).extracting(row -> row.get("error_field")).containsExactly("d", "tags");
        assertThat(outcome.rows()).extracting(row -> row.get("tags")).containsExactly(List.of("a", 1L));
    }

    @Test
    void aFieldThatIsOnlyReadKeepsItsColumn() {
        Batch input = Row.of(row("ids", List.of(new UUID(1, 2), 1.5f), "d", LocalDate.of(2021, 5, 1)))
                .batch();
        Batch output = script("var n = ids.length + d.getDate();")
                .input(input)
                .run()
                .batches(BatchMaker.MAIN)
                .get(0);
        assertThat(output.columns().subList(0, 2)).isEqualTo(input.columns());
        assertThat(output.row(0).getLong("n")).isEqualTo(3);
    }

    @Nested
    class Conformance extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return script("""
                    if (id == 4) throw 'four';
                    total += id; seen.add(id % 2); memory.last.push(id);
                    var sum = total, kinds = seen.size, count = memory.count(), before;
                    var previous = before; before = id;
                    """)
                    .option(
                            "init",
                            "var total = 0, seen = new Set(), memory = {last: [], count() { return this.last.length; }};")
                    .input(IntStream.range(0, 7).mapToObj(id -> row("id", id)).toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("init", "throw 'no'"));
        }
    }
}
