package io.stagecoach.testkit;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Operation;
import io.stagecoach.testkit.Shelf.Flaw;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TargetConformanceTest {
    private static Flaw flaw;
    private static Guarantee guarantee;

    static class BareSuite extends TargetConformance {
        @TempDir
        Path folder;

        @Override
        protected StageTester stage() {
            return StageTester.of(Shelf.class)
                    .option("file", folder.resolve("shelf"))
                    .option("flaw", flaw)
                    .option("guarantee", guarantee);
        }

        @Override
        protected List<Map<String, Object>> written() throws IOException {
            return Shelf.read(folder.resolve("shelf"));
        }

        @Override
        protected Duration patience() {
            return Verdicts.PATIENCE;
        }
    }

    static class Suite extends BareSuite {
        @Override
        protected Set<Operation> operations() {
            return EnumSet.allOf(Operation.class);
        }

        @Override
        protected Optional<Map<String, ?>> badRow() {
            return Optional.of(StageTester.row("id", 999, "name", null));
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("file", folder.resolve("missing/shelf")));
        }
    }

    private static void judge(Flaw given, Guarantee promised) {
        flaw = given;
        guarantee = promised;
    }

    @ParameterizedTest
    @EnumSource(names = {"ATOMIC", "EXACTLY_ONCE"})
    void aCorrectTargetPassesEveryRule(Guarantee promised) {
        judge(Flaw.NONE, promised);
        Verdicts.of(Suite.class).passedAllBut();
    }

    @Test
    void aTargetThatDeclaresNothingMayRepeatRowsAndIsToldWhatWasSkipped() {
        judge(Flaw.COMMITS_ON_FLUSH, Guarantee.AT_LEAST_ONCE);
        Verdicts.of(BareSuite.class)
                .passedAllBut(
                        "abortLeavesNothing", "appliesOperationsInOrder", "reportsBadRows", "failsWhenItCannotWork")
                .skipped("abortLeavesNothing", "This one promises AT_LEAST_ONCE")
                .skipped("appliesOperationsInOrder", "override operations()")
                .skipped("reportsBadRows", "Override badRow()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NEVER_FLUSHES_THE_REST  | AT_LEAST_ONCE | writesEachRowOnce          | missing: {id=10, name=name 10.1} | flush()
            DELETES_FIRST           | AT_LEAST_ONCE | appliesOperationsInOrder   | after [INSERT, DELETE] of one key | by kind of operation
            COMMITS_ON_FLUSH        | ATOMIC        | abortLeavesNothing         | unexpected: {id=1, name=name 1.1} | only in commit()
            HIDES_BAD_ROWS          | AT_LEAST_ONCE | reportsBadRows             | missing: {id=999, name=null}      | Context.reject
            REJECTS_THE_WHOLE_BATCH | AT_LEAST_ONCE | reportsBadRows             | unexpected: {id=4, name=name 4.1} | one by one
            FAILS_ON_BAD_ROWS       | AT_LEAST_ONCE | reportsBadRows             | the run failed: shelf: a row has no name | Context.reject
            EMPTIES_ON_OPEN         | AT_LEAST_ONCE | recoversAsItsGuaranteeSays | missing: {id=1, name=name 1.1}    | resumed()
            COMMITS_ON_FLUSH        | IDEMPOTENT    | recoversAsItsGuaranteeSays | repeated: {id=4, name=name 4.1}   | promise less
            COMMITS_ON_FLUSH        | EXACTLY_ONCE  | recoversAsItsGuaranteeSays | repeated: {id=4, name=name 4.1}   | same transaction
            STORES_CHECKPOINT_LATE  | EXACTLY_ONCE  | recoversAsItsGuaranteeSays | it promises EXACTLY_ONCE, but when the process died | same transaction
            HIDES_FAILURES          | AT_LEAST_ONCE | failsWhenItCannotWork      | it threw nothing                  | Let it out
            """)
    void aFlawBreaksItsRule(Flaw given, Guarantee promised, String rule, String seen, String advice) {
        judge(given, promised);
        Verdicts.of(Suite.class, rule).failed(rule, seen, advice);
    }
}
