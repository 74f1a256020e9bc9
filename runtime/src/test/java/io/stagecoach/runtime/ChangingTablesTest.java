package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.engine.RunOptions.Restart;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unchanged incremental pipeline whose pattern finds other tables from run to run. */
class ChangingTablesTest extends PipelineTestBase {
    private static final String EACH = """
            stages:
              - {id: in, type: numbers, STORE, limit: 1000, incremental: true, tables: ['*']}
              - {type: square}
              - {id: out, type: tables, STORE, table: '${table}'}
            """;
    private static final String INTO_ONE = EACH.replace("'${table}'", "all");

    private void find(int limit, String... tables) {
        store.limit.set(limit);
        store.foundTables.clear();
        store.foundTables.addAll(List.of(tables));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tables", "tables, promise: atomic", "table", "table, promise: atomic"})
    void aNewTableIsReadFromItsStartAndADroppedOneIsPassedOver(String target) {
        String yaml = EACH.replace("type: tables", "type: " + target);
        find(2, "b");
        succeeded(run(yaml));
        find(3, "a", "b", "c");
        succeeded(run(yaml));
        find(4, "a", "c");
        succeeded(run(yaml));
        find(5, "c");
        succeeded(run(yaml));
        assertThat(List.of(store.numbers("a"), store.numbers("b"), store.numbers("c")))
                .containsExactly(below(4), below(3), below(5));
    }

    @Test
    void aNewTableWhoseTargetHoldsRowsAsks() {
        find(2, "b");
        succeeded(run(EACH));
        store.add("a", List.of(Row.of(Map.of("n", 7L))));
        find(2, "a", "b");
        assertThat(failed(run(EACH), "target-not-empty").message()).contains("out (a)", "--resume");
        assertThat(succeeded(run(EACH, "", Restart.RESUME)).stage("out").written())
                .isEqualTo(2);
    }

    @Test
    void aTableThatMayHaveBeenReadIntoTheSameTargetAsks() {
        find(1, "b");
        succeeded(run(INTO_ONE));
        find(1, "a", "b");
        succeeded(run(INTO_ONE));
        find(1, "a", "renamed");
        assertThat(failed(run(INTO_ONE), "pipeline-changed").message()).contains("may be \"b\"");
        find(1, "a");
        succeeded(run(INTO_ONE));
        succeeded(run(INTO_ONE));
        find(1, "a", "b");
        assertThat(failed(run(INTO_ONE), "pipeline-changed").message()).contains("is back");
        assertThat(store.rows("all")).hasSize(2);
    }

    @Test
    void aNewTableDoesNotMakeAResumedRunPrepareAgain() {
        String yaml = "commitEvery: 0ms\nbatchSize: 10\n"
                + EACH.replace("limit", "pause: 5ms, limit").replace("table: '", "before: true, table: '");
        find(200, "b");
        store.failAt("commit ${table}", 2, new StageException("refusal", "no"));
        failed(run(yaml, "monday", Restart.WHEN_SAFE), "refusal");
        find(200, "a", "b");
        succeeded(run(yaml, "monday", Restart.WHEN_SAFE));
        assertThat(store.calls).containsSubsequence("reopen b", "join a");
        assertThat(List.of(store.numbers("a"), store.numbers("b"))).containsOnly(below(200));
    }
}
