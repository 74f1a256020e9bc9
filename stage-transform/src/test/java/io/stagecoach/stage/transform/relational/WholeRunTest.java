package io.stagecoach.stage.transform.relational;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.Load;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Target;
import io.stagecoach.api.Type;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What shows only with the engine around a stage. */
public class WholeRunTest {
    private static final RunOptions FOLLOW = new RunOptions(true, "", RunOptions.Restart.WHEN_SAFE);
    private static final int BATCHES = 40;
    private static final Schema NUMBERS = Schema.of(
                    new Field("id", Type.BIGINT, false), new Field("padding", Type.TEXT, false))
            .withKey(List.of("id"));

    @TempDir
    Path folder;

    /** Emits far more than an inbox holds. If it is incremental, each run has one batch. */
    @Stage(name = "numbers")
    public record Numbers(Numbers.Config config) implements Source {
        /** @param incremental whether each run carries on from the last */
        public record Config(boolean incremental) {}

        @Override
        public List<Dataset> describe() {
            return List.of(new Dataset("numbers", NUMBERS));
        }

        @Override
        public boolean incremental() {
            return config.incremental();
        }

        @Override
        public Offset produce(Offset offset, int batchSize, BatchMaker out) {
            long batch = offset.asLong(0);
            for (int index = 0; index < 1000; index++) {
                out.add().set("id", batch * 1000 + index).set("padding", "x".repeat(500));
            }
            if (config.incremental() || batch + 1 == BATCHES) {
                out.noMoreData();
            }
            return Offset.of(batch + 1);
        }
    }

    /** Drops its rows, once it has seen that they were described with the given key. */
    @Stage(name = "keyed")
    public record KeyedTarget(KeyedTarget.Config config) implements Target {
        /** @param key the names that the input's key must have */
        public record Config(List<String> key) {}

        @Override
        public void open(Load load) {
            assertThat(load.dataset().schema().isKnown()).isTrue();
            assertThat(load.dataset().schema().key()).isEqualTo(config.key());
        }

        @Override
        public void write(Batch batch) {}
    }

    @ParameterizedTest
    @ValueSource(longs = {1 << 20, 1 << 30})
    void oneSourceFeedsBothSidesOfAJoin(long memory) {
        Report report = run(false, "type: join, with: numbers, keys: [id], memoryLimit: " + memory);
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(report.stages().get("end").counts().written()).isEqualTo(BATCHES * 1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"diff, with: numbers", "join, with: numbers", "lookup, with: numbers", "group", "distinct"})
    void anIncrementalInputIsRefused(String stage) {
        Report report = run(true, "keys: [id], type: " + stage);
        assertThat(report.status()).isEqualTo(Report.Status.INVALID);
        assertThat(report.message()).contains("only the rows that are new");
    }

    @Test
    void aFollowedLookupCommitsAndResumesWithItsSideReadAgain() throws Exception {
        Path output = folder.resolve("output");
        for (int round = 0; round < 2; round++) {
            Files.deleteIfExists(output);
            try (Stagecoach stagecoach = runtime()) {
                StartedRun run = stagecoach
                        .newRun(followed("lookup, with: side", output))
                        .start(FOLLOW);
                while (!Files.exists(output) && !run.isDone()) {
                    Thread.sleep(10);
                }
                run.cancel();
                assertThat(output).as(run.await().message()).exists();
            }
        }
    }

    @Test
    void aFollowedSortIsRefused() throws Exception {
        try (Stagecoach stagecoach = runtime()) {
            Report report = stagecoach
                    .newRun(followed("sort", folder.resolve("output")))
                    .start(FOLLOW)
                    .await();
            assertThat(report.message()).contains("a followed input never does");
        }
    }

    /** Makes a file when it has committed rows, and fails if one lacks the given field's value. */
    @Stage(name = "witness")
    public static final class Witness implements Target {
        /** @param path the file to make */
        public record Config(Path path) {}

        private final Config config;
        private boolean written;

        public Witness(Config config) {
            this.config = config;
        }

        @Override
        public void write(Batch batch) {
            batch.forEach(row -> assertThat(row.get("padding_1")).isNotNull());
            written = true;
        }

        @Override
        public void commit(Checkpoint checkpoint) throws Exception {
            if (written) {
                Files.writeString(config.path(), "");
            }
        }
    }

    private Pipeline followed(String stage, Path output) {
        String yaml = """
                commitEvery: 20ms
                stages:
                  %s
                  - {id: numbers, type: numbers, incremental: true}
                  - {keys: [padding], type: %s}
                  - {type: witness, path: '%s'}
                """.formatted(
                        stage.contains("side") ? "- {id: side, type: numbers}" : "",
                        stage.contains("side") ? stage + ", fields: [padding]" : stage,
                        output);
        return Pipeline.parse(yaml, folder, Map.of());
    }

    private Stagecoach runtime() {
        return Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder)
                .build();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sort", "group, perRun: true", "distinct, perRun: true"})
    void someStagesWorkOnEachIncrementalRun(String stage) {
        run(true, "keys: [id], type: " + stage);
        Report report = run(true, "keys: [id], type: " + stage);
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(report.stages().get("end").counts().written()).isEqualTo(1000);
    }

    private Report run(boolean incremental, String stage) {
        String yaml = """
                stages:
                  - {id: numbers, type: numbers, incremental: %s}
                  - {%s}
                  - {id: end, type: keyed, key: [id]}
                """.formatted(incremental, stage);
        try (Stagecoach stagecoach = runtime()) {
            return stagecoach.run(Pipeline.parse(yaml, folder, Map.of()));
        }
    }
}
