package io.stagecoach.testkit;

import static io.stagecoach.testkit.StageTester.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Source;
import io.stagecoach.api.ValueException;
import io.stagecoach.testkit.Sources.Flaw;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StageTesterTest {
    private static StageTester numbers(Flaw flaw) {
        return StageTester.of(Sources.Numbers.class).option("flaw", flaw);
    }

    @Test
    void aSourceGivesItsRowsInOrder() {
        assertThat(numbers(Flaw.NONE).run().rows()).hasSize(Sources.ROWS).startsWith(Map.of("n", 0L), Map.of("n", 1L));
    }

    @Test
    void runsOfOneTesterShareTheirState() {
        StageTester tester = numbers(Flaw.NONE).option("incremental", true);
        assertThat(tester.run().rows()).hasSize(Sources.ROWS);
        assertThat(tester.run().rows()).isEmpty();
        assertThat(numbers(Flaw.NONE).option("incremental", true).run().rows()).hasSize(Sources.ROWS);
    }

    @Test
    void aProcessorShowsEachOutputItsOperationsAndItsCounts() {
        Outcome outcome = StageTester.of(Processors.Sorter.class)
                .input(row("n", 2, "note", null), Map.of("n", 3), Map.of("n", -1))
                .input(Operation.DELETE, Map.of("n", 4))
                .input(Row.of(Map.of("n", 6)).batch())
                .run();
        assertThat(outcome.rows()).containsExactly(row("n", 2L, "note", null), row("n", 4L), row("n", 6L));
        assertThat(outcome.operations()).containsExactly(Operation.INSERT, Operation.DELETE, Operation.INSERT);
        assertThat(outcome.rows("odd")).containsExactly(Map.of("n", 3L));
        assertThat(outcome.errors())
                .singleElement()
                .satisfies(error -> assertThat(error).containsEntry("n", -1L).containsEntry("error_code", "negative"));
        assertThat(outcome.stageReport().counters()).containsEntry("seen", 5L);
        assertThatThrownBy(() -> outcome.rows("even")).hasMessageContaining("it has [main, odd, errors]");
    }

    @Test
    void aTestOfOneBadRowSucceeds() {
        assertThat(StageTester.of(Processors.Sorter.class)
                        .input(Map.of("n", -1))
                        .run()
                        .errors())
                .hasSize(1);
    }

    @Test
    void aJoiningProcessorGetsItsSideInput() {
        Outcome outcome = StageTester.of(Processors.Namer.class)
                .input(Map.of("n", 1))
                .side(Map.of("n", 1, "name", "one"))
                .run();
        assertThat(outcome.rows()).containsExactly(Map.of("n", 1L, "name", "one"));
    }

    @Test
    void inputAfterARunReplacesThatRunsInput(@TempDir Path folder) throws IOException {
        StageTester shelf = StageTester.of(Shelf.class)
                .folder(folder)
                .option("file", "shelf")
                .option("flaw", "none")
                .option("guarantee", Guarantee.EXACTLY_ONCE);
        shelf.input(Map.of("id", 1, "name", "a")).run();
        shelf.input(Map.of("id", 2, "name", "b")).run();
        assertThat(Shelf.read(folder.resolve("shelf")))
                .extracting(row -> row.get("name"))
                .containsExactly("a", "b");
    }

    @Test
    void whatAStagePrintsIsInTheLogWithSecretsMasked() {
        Outcome outcome = StageTester.of(Processors.Sorter.class)
                .option("token", "open-sesame")
                .input(Map.of("n", 2))
                .run();
        assertThat(outcome.log()).containsExactly("the token is ****");
    }

    @Test
    void optionsAreCheckedAsInAPipeline() {
        assertThatThrownBy(numbers(Flaw.NONE).option("incremantal", true)::run)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("numbers can't start", "Did you mean \"incremental\"?");
    }

    @Test
    void aFailureNamesTheLineAndHasTheExceptionAsItsCause() {
        StageTester tester = StageTester.of(Processors.Sorter.class).input(Map.of("n", "two"));
        assertThatThrownBy(tester::run)
                .hasMessageContainingAll("sorter failed", "field \"n\"")
                .hasMessageNotContaining("--verbose")
                .hasCauseInstanceOf(ValueException.class);
        assertThat(tester.runExpectingFailure().message()).contains("row 1 of the-input");
        assertThatThrownBy(numbers(Flaw.NONE)::runExpectingFailure).hasMessageContaining("expected to fail");
    }

    @Test
    void aStageThatHangsFailsItsTestAndIsShownWhereItWaits() {
        assertThatThrownBy(numbers(Flaw.HANGS_IN_DESCRIBE).timeout(Duration.ofSeconds(2))::run)
                .hasMessageContainingAll("did not end within 2 s", "It is in describe():", "Sources$Numbers.describe");
    }

    @Test
    void anEndlessSourceDoesNotFillTheHeap() {
        assertThatThrownBy(numbers(Flaw.COUNTS_FOR_EVER)::run).hasMessageContaining("ever call noMoreData()?");
    }

    @Test
    void misuseIsExplained() {
        assertThatThrownBy(() -> StageTester.of(Source.class)).hasMessageContaining("It needs @Stage");
        assertThatThrownBy(() -> numbers(Flaw.NONE).input(Map.of())).hasMessageContaining("takes no input");
        assertThatThrownBy(() -> row("n")).hasMessageContaining("name, value");
    }
}
