package io.stagecoach.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Row;
import io.stagecoach.api.Secret;
import io.stagecoach.runtime.engine.Preview;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.state.Counts;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowTest extends PipelineTestBase {
    @Test
    void everyRowOfEverySplitReachesEveryTargetOnce() {
        Report report = succeeded(run("""
                batchSize: 7
                parallelism: 3
                stages:
                  - {id: in, type: numbers, STORE, limit: 1000, splits: 5}
                  - {id: sq, type: square, splitOdd: true}
                  - {id: even, type: table, STORE, table: even}
                  - {id: both, type: table, STORE, table: both, input: [sq, sq.odd]}
                  - {id: raw, type: table, STORE, table: raw, input: in}
                """));

        assertThat(store.numbers("both")).isEqualTo(below(1000));
        assertThat(store.numbers("raw")).isEqualTo(below(1000));
        assertThat(store.numbers("even")).hasSize(500).allMatch(n -> n % 2 == 0);
        assertThat(store.rows("both")).allMatch(row -> row.getLong("square") == row.getLong("n") * row.getLong("n"));
        assertThat(store.rows("raw")).noneMatch(row -> row.has("square"));
        assertThat(report.stage("sq")).isEqualTo(new Counts(1000, 1000, 0));
        assertThat(report.stage("even")).isEqualTo(new Counts(500, 500, 0));
        assertThat(store.keys).doesNotHaveDuplicates();
    }

    @Test
    void aProgramBuildsTheSamePipeline() {
        Pipeline pipeline = Pipeline.named("built")
                .setting("commitEvery", Duration.ofSeconds(5))
                .stage("in", "numbers")
                .option("store", store.name)
                .option("limit", 3)
                .option("password", new Secret("${env:NOT_A_REFERENCE}"))
                .stage("out", "table")
                .option("store", store.name)
                .option("table", "t")
                .option("promise", Guarantee.AT_LEAST_ONCE)
                .input("in")
                .build();

        Report report = succeeded(stagecoach.run(pipeline));

        assertThat(store.numbers("t")).isEqualTo(below(3));
        assertThat(new String(report.toJson(), UTF_8)).contains("\"succeeded\"", "\"built\"", "\"at-least-once\"");
    }

    @Test
    void aRejectedRowArrivesAsItCameWithItsReason() {
        Report report = succeeded(run("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 10}
                  - {id: out, type: table, STORE, table: t, rejectEvery: 7}
                  - {id: bad, type: table, STORE, table: bad, input: out.errors}
                """));

        assertThat(report.stage("out")).isEqualTo(new Counts(10, 8, 2));
        assertThat(store.rows("bad").get(1).toMap())
                .containsExactly(
                        Map.entry("n", 7L),
                        Map.entry("error_stage", "out"),
                        Map.entry("error_code", "refused"),
                        Map.entry("error_field", "n"),
                        Map.entry("error_message", "the table refuses 7."));
    }

    @Test
    void aRejectedRowThatNothingReadsFailsTheRunAndIsShown() {
        Report report = failed(run("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 10}
                  - {id: out, type: table, STORE, table: t, rejectEvery: 7}
                """), "refused");

        assertThat(report.message()).isEqualTo("""
                out: the table refuses 0 (row 1 of in). Nothing was committed.
                  To keep going, add a stage with `input: out.errors`.""");
        assertThat(report.errorRows())
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("n", "0"));
        assertThat(report.stage("out").written()).isZero();
        assertThat(store.calls).contains("abort t", "discard t").doesNotContain("commit t", "publish t");
    }

    @Test
    void aStageCannotSwallowAFailure() {
        failed(run("""
                stages:
                  - {type: numbers, STORE, limit: 10}
                  - {type: square, rejectEvery: 7, swallow: true}
                  - {type: table, STORE, table: t}
                """), "multiple");

        assertThat(store.rows("t")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'{rows: 10}', ''", "'{rows: 9}', error-limit", "'{percent: 10}', ''", "'{percent: 9.9}', error-limit"})
    void theErrorLimitIsCheckedBeforeTheCommit(String limit, String code) {
        Report report = run("""
                errorLimit: %s
                stages:
                  - {type: numbers, STORE, limit: 100, splits: 2}
                  - {id: out, type: table, STORE, table: t, rejectEvery: 10}
                  - {id: bad, type: table, STORE, table: bad, input: out.errors}
                """.formatted(limit));

        assertThat(report.code()).isEqualTo(code);
        assertThat(store.rows("t")).hasSize(code.isEmpty() ? 90 : 0);
        assertThat(report.errorRows()).hasSize(10);
    }

    @Test
    void aFiniteRunThatRejectsEveryRowFails() {
        failed(run("""
                stages:
                  - {type: numbers, STORE, limit: 5}
                  - {id: out, type: table, STORE, table: t, rejectEvery: 1}
                  - {id: bad, type: table, STORE, table: bad, input: out.errors}
                """), "all-rejected");
    }

    @Test
    void anEmptySourceStillCommitsAndReportsItsEnd() {
        succeeded(run("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 0, splits: 2}
                  - {id: out, type: table, STORE, table: t}
                  - {id: events, type: table, STORE, table: events, input: in.events}
                """));

        assertThat(store.calls).containsSubsequence("open t", "flush t", "commit t", "publish t");
        assertThat(store.rows("events")).map(Row::toString).containsExactly("{\"event\":\"no-more-data\",\"rows\":0}");
    }

    @Test
    void oneSourceCanFeedBothSidesOfAJoinWithMoreThanTheQueuesHold() {
        succeeded(run("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 2000, padding: 5000}
                  - {id: sq, type: square, splitOdd: true}
                  - {type: hash-join, input: in, with: sq.odd, key: n}
                  - {type: table, STORE, table: t}
                """));

        assertThat(store.rows("t")).hasSize(1000).allMatch(row -> row.getLong("square") % 2 == 1 && row.has("padding"));
    }

    @Test
    void aStatefulProcessorSeesTheRowsOfAllSplitsAndInputs() {
        succeeded(run("""
                parallelism: 4
                stages:
                  - {id: a, type: numbers, STORE, limit: 101, splits: 4, tables: [a]}
                  - {id: b, type: numbers, STORE, limit: 11, tables: [b]}
                  - {type: total, input: [a, b]}
                  - {type: table, STORE, table: t}
                """));

        assertThat(store.numbers("t")).containsExactly(5050L + 55);
    }

    @Test
    void processorsAndWritersAreMadeForEachDataset() {
        succeeded(run("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 5, tables: [a, b]}
                  - {id: sum, type: total}
                  - {id: each, type: table, STORE, table: "sum_${table}"}
                  - {id: all, type: table, STORE, table: all, input: in}
                """));

        assertThat(store.numbers("sum_a")).containsExactly(10L);
        assertThat(store.numbers("sum_b")).containsExactly(10L);
        assertThat(store.rows("all")).hasSize(10);
        assertThat(store.calls).containsOnlyOnce("open all");
    }

    @Test
    void batchesAreBoundedInBytesWhateverTheSourceDoes() {
        succeeded(run("""
                stages:
                  - {type: numbers, STORE, limit: 40, padding: 300000, allAtOnce: true}
                  - {type: square}
                  - {type: table, STORE, table: t}
                """));

        assertThat(store.rows("t")).hasSize(40).allMatch(row -> row.batch().byteSize() < 2L * Batch.FULL_BYTES);
    }

    @Test
    void aStopCancelsABlockedStageAndRollsBack() throws Exception {
        Run run = stagecoach.newRun(pipeline("""
                stages:
                  - {type: numbers, STORE, limit: 10, pause: 1h}
                  - {type: table, STORE, table: t}
                """));
        CompletableFuture<Report> report = CompletableFuture.supplyAsync(() -> run.execute(RunOptions.DEFAULT));
        await(() -> store.calls.contains("open t"));

        run.stop();

        assertThat(report.get().status()).isEqualTo(Report.Status.STOPPED);
        assertThat(store.calls).contains("abort t", "discard t").doesNotContain("commit t");
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("stagecoach-"));
    }

    @Test
    void aPreviewShowsRowsAtEachStageAndOpensNoTarget() {
        Preview preview = stagecoach.newRun(pipeline("""
                stages:
                  - {id: in, type: numbers, STORE, limit: 1000000000000}
                  - {id: sq, type: square, rejectEvery: 2}
                  - {type: table, STORE, table: t}
                """)).preview(3);

        succeeded(preview.report());
        assertThat(preview.rows().get("in")).hasSize(3);
        assertThat(preview.rows().get("sq")).containsExactly(Map.of("n", "1", "square", "1"));
        assertThat(preview.rows().get("sq.errors")).hasSize(2);
        assertThat(store.calls).doesNotContain("open t");
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void secretsAreMaskedInMessagesAndTheLog() {
        store.failAt("produce", 1, new RetryableException("login with hunter2-secret failed"));
        store.faults = store.faults.andThen(call -> {
            if (call.equals("flush t")) {
                throw new IllegalStateException("hunter2-secret and url-secret");
            }
        });

        Report report = failed(run("""
                stages:
                  - {type: numbers, STORE, limit: 1, password: hunter2-secret, tables: ["x://h/d?password=url-secret"]}
                  - {type: table, STORE, table: t}
                """), "unexpected");

        assertThat(report.message()).contains("**** and ****");
        assertThat(log).anyMatch(line -> line.contains("login with **** failed"));
    }
}
