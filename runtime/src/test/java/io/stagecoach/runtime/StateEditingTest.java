package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.OffsetChange;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.RunOptions.Restart;
import io.stagecoach.runtime.engine.SavedState;
import io.stagecoach.runtime.engine.StateResult;
import io.stagecoach.runtime.state.PrivateFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class StateEditingTest extends PipelineTestBase {
    private static final String INCREMENTAL = """
            stages:
              - {id: in, type: numbers, STORE, limit: 1000, incremental: true, tables: [a, b]}
              - {id: out, type: tables, STORE, table: '${table}'}
              - {id: bad, type: table, STORE, table: bad, input: out.errors}
            """;

    private static final String RESUMABLE = """
            commitEvery: 0ms
            batchSize: 10
            stages:
              - {id: in, type: numbers, STORE, limit: 200, pause: 5ms}
              - {id: out, type: tables, STORE, table: t, promise: atomic}
            """;

    private Run on(String yaml) {
        return stagecoach.newRun(pipeline(yaml));
    }

    private StateResult set(String yaml, String table, String name, long value) {
        return on(yaml).setOffset(new OffsetChange(
                Optional.empty(), Optional.ofNullable(table), Optional.empty(), Map.of(name, "" + value)));
    }

    private static SavedState stateOf(StateResult result) {
        succeeded(result.report());
        return result.state().orElseThrow();
    }

    @Test
    void showingAndCheckingWriteNothing() {
        assertThat(stateOf(on(INCREMENTAL).showState()).status()).isEqualTo(SavedState.Status.NONE);
        assertThat(stagecoach.check(pipeline(INCREMENTAL)).problems()).isEmpty();
        assertThat(folder.resolve("state")).doesNotExist();
        assertThat(store.calls).containsOnly("describe");
    }

    @Test
    void anUnfinishedRunIsShownWithItsOffsetAndItsDoubtAndMentionedByCheck() {
        store.failAt("reply t", 2, new IllegalStateException("lost"));
        failed(run(RESUMABLE, "monday", Restart.WHEN_SAFE), "commit-in-doubt");

        SavedState state = stateOf(on(RESUMABLE).showState());
        assertThat(List.of(state.status(), state.runId(), state.sequence()))
                .containsExactly(SavedState.Status.UNFINISHED, "monday", 1L);
        assertThat(state.splits().get(0).state().offset().asLong(0))
                .isPositive()
                .isEqualTo(state.counts().get("out").written());
        assertThat(state.doubts()).singleElement().asString().contains("--commit-landed");
        assertThat(stagecoach.check(pipeline(RESUMABLE)).notes())
                .anyMatch(note -> note.contains("\"monday\" committed some rows"));
        failed(set(RESUMABLE, null, "", 5).report(), "state-unsettled");

        assertThat(stateOf(on(RESUMABLE).resetState()).sequence()).isEqualTo(3);
        store.empty("t");
        succeeded(run(RESUMABLE));
        assertThat(store.numbers("t")).isEqualTo(below(200));
    }

    @Test
    void anOffsetIsSetForOneTableOfManyBeforeTheFirstRun() {
        store.limit.set(5);
        store.add("b", List.of(Row.of(Map.of("n", 2L))));
        assertThat(set(INCREMENTAL, null, "", 3).report().message()).contains("--table", "\"a\", \"b\"");

        stateOf(set(INCREMENTAL, "b", "", 3));
        assertThat(store.calls).noneMatch(call -> call.matches("(open|join|commit) .*"));
        succeeded(run(INCREMENTAL));

        assertThat(store.numbers("a")).isEqualTo(below(5));
        assertThat(store.numbers("b")).containsExactly(2L, 3L, 4L);
    }

    @Test
    void settingOneTablesOffsetDoesNotAnswerForAnothersRows() {
        store.add("a", List.of(Row.of(Map.of("n", 2L))));
        stateOf(set(INCREMENTAL, "b", "", 3));
        failed(run(INCREMENTAL), "target-not-empty");
    }

    @Test
    void aChangeOutlivesTheStateFolderAndTakesTheNextSequenceNumber() {
        String yaml = INCREMENTAL.substring(0, INCREMENTAL.indexOf("  - {id: bad"));
        store.limit.set(4);
        succeeded(run(yaml));
        long sequence = stateOf(on(yaml).showState()).sequence();
        Report refused = set(yaml, "a", "typo", 2).report();
        assertThat(refused.message()).contains("no value \"typo\"");
        assertThat(refused.status()).isEqualTo(Report.Status.INVALID);

        assertThat(stateOf(set(yaml, "a", "", 2)).sequence()).isEqualTo(sequence + 1);
        PrivateFiles.delete(folder.resolve("state"));
        succeeded(run(yaml));
        assertThat(store.numbers("a")).containsExactly(0L, 1L, 2L, 2L, 3L, 3L);

        assertThat(stateOf(on(yaml).resetState()).status()).isEqualTo(SavedState.Status.NONE);
        PrivateFiles.delete(folder.resolve("state"));
        failed(run(yaml), "target-not-empty");
        failed(run(yaml, "", Restart.RESUME), "target-not-empty");
        assertThat(succeeded(run(yaml, "", Restart.AFRESH)).stage("out").written())
                .isEqualTo(8);
        assertThat(stateOf(on(yaml).showState()).sequence()).isGreaterThan(sequence + 3);
    }

    @Test
    void anUnfinishedRunSkipsAheadAndAFinishedOneHasNoOffsetToSet() {
        store.failAt("commit t", 2, new StageException("refusal", "no"));
        failed(run(RESUMABLE), "refusal");
        int committed = store.rows("t").size();
        stateOf(set(RESUMABLE, null, "", 199));
        succeeded(run(RESUMABLE));
        assertThat(store.numbers("t")).hasSize(committed + 1).endsWith(199L);
        assertThat(set(RESUMABLE, null, "", 5).report().status()).isEqualTo(Report.Status.INVALID);
    }

    @Test
    void aRunningPipelineIsShownButNotChanged() throws Exception {
        store.limit.set(4);
        String yaml = "commitEvery: 10ms\n" + INCREMENTAL;
        Run run = on(yaml);
        CompletableFuture<Report> report =
                CompletableFuture.supplyAsync(() -> run.execute(new RunOptions(true, "", Restart.WHEN_SAFE)));
        await(() -> store.calls.contains("reply bad"));
        assertThat(stateOf(on(yaml).showState()).status()).isEqualTo(SavedState.Status.UNFINISHED);
        failed(on(yaml).resetState().report(), "already-running");
        failed(set(yaml, "a", "", 1).report(), "already-running");
        run.stop();
        assertThat(report.get().status()).isEqualTo(Report.Status.STOPPED);
    }
}
