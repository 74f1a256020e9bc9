package io.stagecoach.testkit;

import io.stagecoach.testkit.ProcessorConformance.RowCount;
import io.stagecoach.testkit.Processors.Flaw;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorConformanceTest {
    private static final List<Map<String, Integer>> ROWS =
            Stream.of(1, 2, -3, 4, 5, 6).map(n -> Map.of("n", n)).toList();

    private static Supplier<StageTester> stage;
    private static RowCount count;

    static class Suite extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return stage.get();
        }

        @Override
        protected RowCount rowCount() {
            return count;
        }

        @Override
        protected Duration patience() {
            return Verdicts.PATIENCE;
        }
    }

    private static void judge(Flaw flaw, RowCount declared) {
        stage = () ->
                StageTester.of(Processors.Sorter.class).option("flaw", flaw).input(ROWS);
        count = declared;
    }

    @Test
    void aCorrectProcessorPassesEveryRule() {
        judge(Flaw.NONE, RowCount.SAME);
        Verdicts.of(Suite.class)
                .passedAllBut("failsWhenItCannotWork")
                .skipped("failsWhenItCannotWork", "brokenStage()");
    }

    @Test
    void aStatefulProcessorIsResumedOnlyIfItSavesItsState() {
        count = RowCount.FEWER;
        stage = () ->
                StageTester.of(Processors.Total.class).option("saves", true).input(ROWS);
        Verdicts.of(Suite.class).passedAllBut("failsWhenItCannotWork");

        stage = () -> StageTester.of(Processors.Total.class).input(ROWS);
        String rule = "givesTheSameResultWhenResumed";
        Verdicts.of(Suite.class, rule).skipped(rule, "does not save its state");
    }

    @Test
    void aJoiningProcessorPassesWithItsSideInput() {
        count = RowCount.SAME;
        stage = () -> StageTester.of(Processors.Namer.class)
                .side(Map.of("n", 2, "name", "two"))
                .input(ROWS);
        Verdicts.of(Suite.class)
                .passedAllBut("failsWhenItCannotWork", "givesTheSameResultWhenResumed")
                .skipped("givesTheSameResultWhenResumed", "does not save its state");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NUMBERS_EACH_BATCH        | SAME  | givesTheSameResultAtAnyBatchSize | missing: {n=2, place=2}                           | where a batch starts
            REVERSES_EACH_BATCH       | SAME  | givesTheSameResultAtAnyBatchSize | another order                                     | where a batch starts
            NUMBERS_IN_A_FIELD        | SAME  | givesTheSameResultWhenResumed    | after a resume, it gave rows that an unbroken run | saveState()
            DROPS_BAD_ROWS            | SAME  | accountsForEveryRow              | got 1 row and passed on or rejected 0, for {n=-3} | rowCount()
            DROPS_BAD_ROWS            | MORE  | accountsForEveryRow              | got 1 row and passed on or rejected 0, for {n=-3} | rowCount()
            DROPS_ONE_AND_DOUBLES_ONE | SAME  | accountsForEveryRow              | rejected 0, for {n=1}                             | rowCount()
            REJECTS_AND_PASSES        | FEWER | accountsForEveryRow              | rejected 2, for {n=-3}                            | rowCount()
            SWALLOWS                  | SAME  | swallowsNoException              | process() swallowed the exception                 | Context.reject
            """)
    void aFlawBreaksItsRule(Flaw flaw, RowCount declared, String rule, String seen, String advice) {
        judge(flaw, declared);
        Verdicts.of(Suite.class, rule).failed(rule, seen, advice);
    }

    @Test
    void aDeclarationAllowsFilteringOrMultiplying() {
        String rule = "accountsForEveryRow";
        judge(Flaw.DROPS_BAD_ROWS, RowCount.FEWER);
        Verdicts.of(Suite.class, rule).passedAllBut();
        judge(Flaw.REJECTS_AND_PASSES, RowCount.MORE);
        Verdicts.of(Suite.class, rule).passedAllBut();
        judge(Flaw.DROPS_ONE_AND_DOUBLES_ONE, RowCount.ANY);
        Verdicts.of(Suite.class, rule).skipped(rule, "both filters and multiplies");
    }

    @Test
    void aSuiteWithoutInputSaysSo() {
        count = RowCount.SAME;
        stage = () -> StageTester.of(Processors.Sorter.class);
        Verdicts.of(Suite.class, "accountsForEveryRow").failed("accountsForEveryRow", "with input(...)");
    }
}
