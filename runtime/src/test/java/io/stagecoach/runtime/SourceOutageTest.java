package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.RetryableException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceOutageTest extends PipelineTestBase {
    private static final String PIPE = """
            batchSize: 7
            stages:
              - {id: in, type: numbers, STORE, limit: 500, pause: 3ms, splits: 2, pipe: true}
              - {id: out, type: table, STORE, table: t}
            """;

    @ParameterizedTest
    @CsvSource({"1, ''", "2, 'commitEvery: 0ms'", "3, 'commitEvery: 0ms'", "4, 'commitEvery: 60ms'"})
    void aPipeIsReadOnceHoweverOftenItsTargetIsLost(long seed, String setting) {
        Random random = new Random(seed);
        AtomicInteger left = new AtomicInteger(8);
        store.faults = call -> {
            if (call.matches("(write|commit|reply) t")
                    && random.nextInt(call.startsWith("write") ? 12 : 3) == 0
                    && left.getAndDecrement() > 0) {
                throw new RetryableException("outage", Duration.ZERO);
            }
        };
        Report report = succeeded(run(setting + "\n" + PIPE));
        assertThat(left.get()).isLessThan(8);
        assertThat(store.numbers("t")).isEqualTo(below(500));
        assertThat(report.stage("in").read()).isEqualTo(500);
        assertThat(store.calls).filteredOn("open split"::equals).hasSize(2);
    }

    @Test
    void anOutageOfThePipeItselfEndsTheRun() {
        store.failAt("produce", 3, new RetryableException("broken"));
        failed(run(PIPE), "outage");
        assertThat(store.rows("t")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "true, 2"})
    void aSourceSaysWhetherItsOutageTakesTheWholeRunBack(boolean wholeRun, int plans) {
        RetryableException outage = new RetryableException("gone");
        store.failAt("produce", 3, wholeRun ? outage.forWholeRun() : outage);
        succeeded(run(PIPE.replace("pipe: true", "pipe: false").replace("3ms", "0ms")));
        assertThat(store.numbers("t")).isEqualTo(below(500));
        assertThat(store.calls).filteredOn("plan"::equals).hasSize(plans);
    }

    @Test
    void aFollowedRunStartsOnASplitThatAppears() throws Exception {
        Run run = stagecoach.newRun(pipeline("""
                commitEvery: 10ms
                stages:
                  - {id: in, type: numbers, STORE, limit: 3, incremental: true}
                  - {id: out, type: table, STORE, table: t}
                """));
        CompletableFuture<Report> report = CompletableFuture.supplyAsync(
                () -> run.execute(new RunOptions(true, "", RunOptions.Restart.WHEN_SAFE)));
        await(() -> store.rows("t").size() == 3);
        store.moreSplits.set(1);
        await(() -> store.rows("t").size() == 5);
        run.stop();
        assertThat(report.get().status()).isEqualTo(Report.Status.STOPPED);
        assertThat(store.numbers("t")).containsExactly(0L, 1L, 1L, 2L, 2L);
    }
}
