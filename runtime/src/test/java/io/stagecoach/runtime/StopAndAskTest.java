package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.RunOptions.Restart;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StopAndAskTest extends PipelineTestBase {
    private static final String RESUMABLE = """
            commitEvery: 0ms
            batchSize: 10
            stages:
              - {id: in, type: numbers, STORE, limit: 200, pause: 5ms}
              - {id: out, type: tables, STORE, table: t}
            """;

    private static final String INCREMENTAL = """
            stages:
              - {id: in, type: numbers, STORE, limit: 1000, incremental: true, tables: [a, b]}
              - {id: out, type: tables, STORE, table: '${table}'}
            """;

    private void interrupt(String yaml, String runId) {
        store.failAt("commit t", 2, new StageException("refusal", "no"));
        failed(run(yaml, runId, Restart.WHEN_SAFE), "refusal");
    }

    @ParameterizedTest
    @ValueSource(strings = {"target-recreated", "target-emptied"})
    void anIncrementalRunAsksOnceWhenOneOfItsTablesHasLostItsRows(String code) {
        store.limit.set(10);
        succeeded(run(INCREMENTAL));
        succeeded(run(INCREMENTAL));
        store.empty("b");
        if (code.equals("target-recreated")) {
            store.identities.put("b", "second");
        }
        assertThat(failed(run(INCREMENTAL), code).message()).contains("out (b)", "--resume", "--restart");
        succeeded(run(INCREMENTAL, "", Restart.RESUME));
        store.limit.set(12);
        succeeded(run(INCREMENTAL));
        assertThat(store.numbers("b")).containsExactly(10L, 11L);
    }

    @Test
    void aRunThatHadABeforeResumesOnlyUnderItsOwnId() {
        String yaml = RESUMABLE.replace("table: t", "table: t, before: true");
        interrupt(yaml, "");
        assertThat(failed(run(yaml), "run-unfinished").message()).contains("`before`");
        store.empty("t");
        store.failAt("commit t", 2, new StageException("refusal", "no"));
        failed(run(yaml, "monday", Restart.AFRESH), "refusal");
        failed(run(yaml, "tuesday", Restart.WHEN_SAFE), "run-unfinished");
        succeeded(run(yaml, "monday", Restart.WHEN_SAFE));
        assertThat(store.numbers("t")).isEqualTo(below(200));
    }

    @Test
    void aRunThatHadABeforeGetsOverItsOwnOutageWithoutAsking() {
        store.failAt("commit t", 2, new RetryableException("gone"));
        succeeded(run(RESUMABLE.replace("table: t", "table: t, before: true")));
        assertThat(store.numbers("t")).isEqualTo(below(200));
        assertThat(store.calls).containsOnlyOnce("open t", "reopen t");
    }

    @Test
    void anIncrementalInsertAsksWhenItFindsRowsButNoCheckpoint() {
        store.limit.set(2);
        store.add("b", List.of(Row.of(Map.of("n", 7L))));
        assertThat(failed(run(INCREMENTAL), "target-not-empty").message()).contains("out (b)", "state set");
        succeeded(run("name: other\n" + INCREMENTAL.replace("incremental", "upserts: true, incremental")));
        store.failAt("write b", 1, new RetryableException("gone"));
        succeeded(run(INCREMENTAL, "", Restart.AFRESH));
        succeeded(run(INCREMENTAL));
        assertThat(store.numbers("b")).containsExactly(0L, 0L, 1L, 1L, 7L);
    }

    @Test
    void aRespelledAddressDoesNotStartAfreshWhenTheStateFolderHoldsTheCheckpoint() {
        String yaml = RESUMABLE.replace("table: t", "table: t, promise: atomic, url: localhost");
        String respelled = yaml.replace("localhost", "loopback");
        interrupt(yaml, "monday");
        failed(run(respelled, "monday", Restart.WHEN_SAFE), "address-changed");
        succeeded(run(respelled, "monday", Restart.RESUME));
        failed(run(yaml, "monday", Restart.WHEN_SAFE), "address-changed");
        assertThat(store.numbers("t")).isEqualTo(below(200));
    }

    @Test
    void twoServersThatAreToldApartOnceKeepTheirOwnCheckpoints() {
        String test = INCREMENTAL.replace("table: '", "promise: atomic, url: test, table: '");
        String live = test.replace("url: test", "url: live");
        store.limit.set(2);
        succeeded(run(test));
        failed(run(live), "address-changed");
        succeeded(run(live, "", Restart.AFRESH));
        store.limit.set(3);
        assertThat(succeeded(run(test)).stage("out").written()).isEqualTo(2);
        assertThat(succeeded(run(live)).stage("out").written()).isEqualTo(2);
    }

    @Test
    void theErrorLimitSpansAResume() {
        String yaml = "errorLimit: {rows: 19}\n" + RESUMABLE.replace("table: t", "table: t, rejectEvery: 10")
                + "  - {id: bad, type: table, STORE, table: bad, input: out.errors}";
        interrupt(yaml, "");
        assertThat(failed(run(yaml), "error-limit").message()).contains("20 rows were rejected");
    }

    @Test
    void aPipeIsNotTakenForTheRestOfAnEarlierOne() {
        String yaml = RESUMABLE.replace("pause", "pipe: true, pause");
        interrupt(yaml, "");
        assertThat(failed(run(yaml), "run-unfinished").message()).contains("can't be read again");
    }
}
