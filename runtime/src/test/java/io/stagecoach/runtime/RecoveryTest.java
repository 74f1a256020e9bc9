package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.RunOptions.Restart;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.PrivateFiles;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest extends PipelineTestBase {
    private static final String RESUMABLE = """
            commitEvery: 0ms
            batchSize: 10
            stages:
              - {id: in, type: numbers, STORE, limit: 300, pause: 5ms}
              - {id: out, type: table, STORE, table: t}
            """;
    private static final String INCREMENTAL = """
            stages:
              - {id: in, type: numbers, STORE, limit: 1000, splits: 2, incremental: true}
              - {id: out, type: table, STORE, table: t}
            """;
    private static final String TWO_TARGETS = """
            stages:
              - {id: in, type: numbers, STORE, limit: 20}
              - {id: first, type: table, STORE, table: a, promise: atomic}
              - {id: second, type: table, STORE, table: b, input: in, rejectEvery: 5}
              - {id: third, type: table, STORE, table: bad, input: second.errors}
            """;

    private static StageException refusal() {
        return new StageException("refusal", "no");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void noFaultAtAnyCallLosesOrRepeatsARow(long seed) {
        Random random = new Random(seed);
        AtomicInteger left = new AtomicInteger(12);
        store.faults = call -> {
            boolean rare = call.equals("produce") || call.startsWith("write");
            if (random.nextInt(rare ? 60 : 14) == 0 && !call.equals("describe") && left.getAndDecrement() > 0) {
                throw random.nextBoolean()
                        ? new RetryableException("outage", Duration.ZERO)
                        : new IllegalStateException("crash at " + call);
            }
        };
        String yaml = """
                commitEvery: 0ms
                batchSize: 5
                parallelism: 2
                stages:
                  - {id: in, type: numbers, STORE, limit: 600, splits: 3, pause: 4ms, noOffsets: %s}
                  - {id: sq, type: square, rejectEvery: 11}
                  - {id: a, type: table, STORE, table: a, rejectEvery: 7}
                  - {id: b, type: table, STORE, table: b, input: in, rejectEvery: 13}
                  - {id: bad, type: table, STORE, table: bad, input: [sq.errors, a.errors]}
                  - {id: bad-b, type: table, STORE, table: bad-b, input: b.errors}
                  - {id: sum, type: total, input: in}
                  - {id: c, type: table, STORE, table: sum}
                """.formatted(seed % 3 == 0);

        Report report = run(yaml);
        while (report.status() == Report.Status.FAILED) {
            assertThat(report.message()).contains("crash at");
            report = run(yaml);
        }

        succeeded(report);
        assertThat(left.get()).as("faults that were not used").isLessThan(12);
        assertThat(Stream.concat(store.numbers("a").stream(), store.numbers("bad").stream())
                        .sorted()
                        .toList())
                .isEqualTo(below(600));
        assertThat(Stream.concat(store.numbers("b").stream(), store.numbers("bad-b").stream())
                        .sorted()
                        .toList())
                .isEqualTo(below(600));
        assertThat(store.numbers("sum")).containsExactly(599L * 600 / 2);
        assertThat(report.stage("in")).isEqualTo(new Counts(600, 600, 0));
        assertThat(report.stage("b")).isEqualTo(new Counts(600, 553, 47));
    }

    @Test
    void aResumedRunKeepsItsPlanAndAFinishedOneStartsAfresh() {
        store.failAt("commit t", 2, refusal());
        assertThat(failed(run(RESUMABLE), "refusal").message()).contains("What was committed stays");
        assertThat(store.rows("t")).isNotEmpty().hasSizeLessThan(300);

        succeeded(run(RESUMABLE.replace("5ms", "0ms")));
        assertThat(store.numbers("t")).isEqualTo(below(300));
        assertThat(store.calls).containsOnlyOnce("plan").contains("committed 300");

        succeeded(run(RESUMABLE.replace("5ms", "0ms")));
        assertThat(store.rows("t")).hasSize(600);
    }

    @Test
    void aChangedPipelineResumesOnlyWhenToldTo() {
        store.failAt("commit t", 2, refusal());
        failed(run(RESUMABLE), "refusal");
        String changed = RESUMABLE.replace("300", "310");

        assertThat(failed(run(changed), "pipeline-changed").message()).contains("in in", "--resume", "--restart");
        failed(run(RESUMABLE, "tonight", Restart.WHEN_SAFE), "run-unfinished");
        failed(run(RESUMABLE.replace("commitEvery: 0ms", "")), "run-unfinished");
        succeeded(run(changed, "", Restart.RESUME));

        assertThat(store.numbers("t")).isEqualTo(below(310));
    }

    @Test
    void aRestartReadsEverythingAgainAndSurvivesAnOutageOfItsOwn() {
        store.failAt("commit t", 2, refusal());
        failed(run(RESUMABLE), "refusal");
        int before = store.rows("t").size();

        store.failAt("reply t", 2, new RetryableException("gone"));
        succeeded(run(RESUMABLE, "", Restart.AFRESH));

        assertThat(store.rows("t")).hasSize(before + 300);
    }

    @Test
    void anIncrementalRunCarriesOnEvenWithAnotherPasswordOrANewErrorsTarget() {
        store.limit.set(10);
        succeeded(run(INCREMENTAL));
        store.limit.set(25);

        Report report = succeeded(run(INCREMENTAL.replace("splits", "password: new, splits")
                + "  - {id: bad, type: table, STORE, table: bad, input: out.errors}"));

        assertThat(report.stage("out").written()).isEqualTo(15);
        assertThat(store.numbers("t")).isEqualTo(below(25));
    }

    @Test
    void aNewTableDoesNotInheritTheOldOnesPlaceThroughTheErrorsTarget() {
        String yaml = INCREMENTAL + "  - {id: bad, type: table, STORE, table: bad, input: out.errors}";
        succeeded(run(yaml));
        String moved = yaml.replace("table: t}", "table: other}");

        assertThat(failed(run(moved), "pipeline-changed").message()).contains("in out");
        succeeded(run(moved, "", Restart.AFRESH));

        assertThat(store.numbers("other")).isEqualTo(below(1000));
    }

    @Test
    void anIncrementalRunNeedsNoStateFolderWhenItsTargetKeepsTheCheckpoint() {
        store.limit.set(10);
        succeeded(run(INCREMENTAL));
        PrivateFiles.delete(folder.resolve("state"));
        store.limit.set(20);

        succeeded(run(INCREMENTAL));

        assertThat(store.numbers("t")).isEqualTo(below(20));
    }

    @Test
    void aCheckpointThatHasVanishedStopsTheRun() {
        succeeded(run(INCREMENTAL));
        store.checkpoints.clear();

        failed(run(INCREMENTAL), "checkpoint-missing");

        assertThat(store.rows("t")).hasSize(1000);
    }

    @Test
    void parametersTellCheckpointsApartUnlessTheyAreSecret() {
        String yaml = INCREMENTAL.replace("splits", "tables: ['${param:shop}'], password: '${param:word}', splits");
        store.limit.set(4);

        succeeded(stagecoach.run(pipeline(yaml, Map.of("shop", "a", "word", "old"))));
        succeeded(stagecoach.run(pipeline(yaml, Map.of("shop", "a", "word", "new"))));
        assertThat(store.rows("t")).hasSize(4);
        succeeded(stagecoach.run(pipeline(yaml, Map.of("shop", "b", "word", "new"))));
        assertThat(store.rows("t")).hasSize(8);
    }

    @Test
    void aFollowedRunCommitsNewRowsAndKeepsASecondRunOut() throws Exception {
        store.limit.set(4);
        String yaml =
                "commitEvery: 10ms\n" + INCREMENTAL + "  - {id: e, type: table, STORE, table: e, input: in.events}";
        Run run = stagecoach.newRun(pipeline(yaml));
        CompletableFuture<Report> report =
                CompletableFuture.supplyAsync(() -> run.execute(new RunOptions(true, "", Restart.WHEN_SAFE)));
        await(() -> store.rows("e").size() == 1);
        failed(run(yaml), "already-running");
        store.limit.set(9);
        await(() -> store.rows("t").size() == 9);

        run.stop();

        assertThat(report.get().status()).isEqualTo(Report.Status.STOPPED);
        store.limit.set(12);
        succeeded(run(yaml));
        assertThat(store.numbers("t")).isEqualTo(below(12));
        assertThat(store.rows("e").stream()
                        .mapToLong(row -> row.getLong("rows"))
                        .max())
                .hasValue(12);
    }

    @Test
    void repeatingAFinishedRunIdDoesNothing() {
        succeeded(run(TWO_TARGETS, "monday", Restart.WHEN_SAFE));
        succeeded(run(TWO_TARGETS, "tuesday", Restart.WHEN_SAFE));

        assertThat(succeeded(run(TWO_TARGETS, "monday", Restart.WHEN_SAFE)).message())
                .contains("already finished");
        assertThat(store.rows("a")).hasSize(40);
    }

    @Test
    void theFirstTargetsCommitDecidesForTheOthers() {
        store.failAt("commit b", 1, refusal());
        failed(run(TWO_TARGETS), "refusal");
        assertThat(store.rows("b")).isEmpty();

        Report report = succeeded(run(TWO_TARGETS));

        assertThat(report.message()).contains("none were read again");
        assertThat(store.numbers("a")).isEqualTo(below(20));
        assertThat(store.rows("b")).hasSize(16);
        assertThat(store.numbers("bad")).containsExactly(0L, 5L, 10L, 15L);
    }

    @Test
    void aTargetThatMissedACommitCannotSilentlyBePointedElsewhere() {
        store.failAt("commit b", 1, refusal());
        failed(run(TWO_TARGETS), "refusal");

        failed(run(TWO_TARGETS.replace("table: b,", "table: elsewhere,")), "pipeline-changed");

        succeeded(run(TWO_TARGETS));
        assertThat(store.rows("b")).hasSize(16);
    }

    @Test
    void aReplayThatRejectsOtherRowsStopsRatherThanLoseThem() {
        store.failAt("commit b", 1, refusal());
        failed(run(TWO_TARGETS), "refusal");

        failed(run(TWO_TARGETS.replace("rejectEvery: 5", "rejectEvery: 2")), "replay-differs");

        assertThat(store.rows("b")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"commit a, COMMIT_LOST", "reply a, COMMIT_LANDED"})
    void aCommitInDoubtStopsEveryRunUntilTheUserSettlesIt(String call, Restart answer) {
        store.failAt(call, 1, new RetryableException("the connection broke"));

        assertThat(failed(run(TWO_TARGETS), "commit-in-doubt").message()).doesNotContain("Nothing was committed");
        assertThat(failed(run(TWO_TARGETS), "commit-in-doubt").message()).contains("--commit-landed");
        succeeded(run(TWO_TARGETS, "", answer));

        assertThat(store.numbers("a")).isEqualTo(below(20));
        assertThat(store.rows("b")).hasSize(16);
    }

    @Test
    void anAnswerDoesNotSettleACommitThatFallsIntoDoubtAfterIt() {
        String bothAtomic = TWO_TARGETS.replace("table: b,", "table: b, promise: atomic,");
        store.failAt("reply a", 1, new RetryableException("the connection broke"));
        failed(run(bothAtomic), "commit-in-doubt");

        store.failAt("commit b", 1, new RetryableException("the connection broke"));
        assertThat(failed(run(bothAtomic, "", Restart.COMMIT_LANDED), "commit-in-doubt")
                        .message())
                .startsWith("second:");
        succeeded(run(bothAtomic, "", Restart.COMMIT_LOST));

        assertThat(store.numbers("a")).isEqualTo(below(20));
        assertThat(store.rows("b")).hasSize(16);
    }

    @Test
    void aRunThatFailsToPublishIsPublishedByTheNextWithoutItsRowsBeingRepeated() {
        store.failAt("publish a", 1, refusal());
        failed(run(TWO_TARGETS), "refusal");

        succeeded(run(TWO_TARGETS));

        assertThat(store.rows("a")).hasSize(20);
        assertThat(store.calls).contains("publish bad");
    }

    @Test
    void aReplayedBatchHasTheSameKeyAndANewRunsBatchDoesNot() {
        String yaml = """
                stages:
                  - {type: numbers, STORE, limit: 3}
                  - {type: table, STORE, table: t, promise: at-least-once}
                """;
        store.failAt("write t", 1, new RetryableException("busy"));

        succeeded(run(yaml));
        succeeded(run(yaml));

        assertThat(store.keys).hasSize(3);
        assertThat(store.keys.get(1)).isEqualTo(store.keys.get(0)).isNotEqualTo(store.keys.get(2));
    }

    @Test
    void anOutageEndsTheRunWhenTheBudgetIsSpent() {
        store.faults = call -> {
            if (call.equals("write t")) {
                throw new RetryableException("down");
            }
        };

        assertThat(failed(run("retryFor: 500ms\n" + INCREMENTAL), "outage").message())
                .contains("down", "retryFor");
    }

    @Test
    void aServerThatWasNeverReachedEndsTheRunAtOnce() {
        store.failAt("describe", 1, new RetryableException("nobody answers"));

        assertThat(failed(run(INCREMENTAL), "outage").message()).isEqualTo("pipeline:2:5: in: nobody answers");
    }
}
