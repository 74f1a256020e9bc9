package io.stagecoach.stage.transform.route;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Processor;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class RoutingTest {
    private static StageTester people(Class<? extends Processor> stage) {
        return StageTester.of(stage)
                .input(
                        row("id", 1, "age", "9", "type", 1),
                        row("id", 2, "age", "40", "type", 2),
                        row("id", 3, "age", null, "type", null))
                .input(Operation.DELETE, row("id", 4, "age", "70", "type", 3), row("id", 5, "age", "old", "type", 4));
    }

    private static StageTester adults() {
        return people(Filter.class).option("where", "AGE >= 18");
    }

    private static StageTester byAge() {
        return people(Switch.class)
                .option("cases", row("seniors", List.of("id = 5", "age >= 65"), "adults", "age >= 18"));
    }

    private static List<Object> ids(List<Map<String, Object>> rows) {
        return rows.stream().map(row -> row.get("id")).toList();
    }

    @Test
    void filterSendsEachRowToOneOutputWithItsOperation() {
        Outcome outcome = adults().run();
        assertThat(ids(outcome.rows())).containsExactly(2L, 4L);
        assertThat(outcome.operations()).containsExactly(Operation.INSERT, Operation.DELETE);
        assertThat(ids(outcome.rows("others"))).containsExactly(1L, 3L);
        assertThat(outcome.errors())
                .singleElement()
                .satisfies(error -> assertThat(error).containsEntry("id", 5L).containsEntry("error_field", "AGE"));
    }

    @Test
    void aChangeThatLacksTheTestedFieldIsAnErrorRowUnlessTheConditionDecides() {
        Outcome outcome = adults().input(Operation.DELETE, row("id", 6)).run();
        assertThat(outcome.errors())
                .last()
                .satisfies(error -> assertThat(error).containsEntry("error_code", "change-incomplete"));
        assertThat(ids(adults().option("where", "coalesce(age >= 18, true)")
                        .input(Operation.DELETE, row("id", 6))
                        .run()
                        .rows()))
                .endsWith(6L);
    }

    @Test
    void filterNeedsACondition() {
        assertThat(adults().option("where", "id + 1").runExpectingFailure().message())
                .contains("a condition is needed");
    }

    @Test
    void theFirstCaseWinsAndRowsThatMeetNoneAreErrorRows() {
        Outcome outcome = byAge().run();
        assertThat(ids(outcome.rows("seniors"))).containsExactly(4L, 5L);
        assertThat(ids(outcome.rows("adults"))).containsExactly(2L);
        assertThat(outcome.errors())
                .extracting(error -> error.get("error_code"))
                .containsExactly("no-case", "no-case");
    }

    @Test
    void switchGoesByAFieldsValue() {
        Outcome outcome = people(Switch.class)
                .option("field", "type")
                .option("cases", row("low", List.of(1, "2.0"), "unwanted", 3))
                .option("otherwise", "main")
                .option("discard", "unwanted")
                .run();
        assertThat(ids(outcome.rows("low"))).containsExactly(1L, 2L);
        assertThat(ids(outcome.rows())).containsExactly(3L, 5L);
        assertThat(outcome.stageReport().counters()).containsEntry("to unwanted", 1L);
    }

    @Test
    void aFieldOfMixedTypesIsComparedAsText() {
        Outcome outcome = StageTester.of(Switch.class)
                .option("field", "status")
                .option("cases", row("good", List.of("it's ok", 0), "bad", 1))
                .input(row("id", 1, "status", "it's ok"), row("id", 2, "status", 0), row("id", 3, "status", "1"))
                .run();
        assertThat(ids(outcome.rows("good"))).containsExactly(1L, 2L);
        assertThat(ids(outcome.rows("bad"))).containsExactly(3L);
    }

    @Nested
    class FilterConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return adults();
        }
    }

    @Nested
    class SwitchConforms extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return byAge().option("otherwise", "main");
        }
    }
}
