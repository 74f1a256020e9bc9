package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs pipelines of the test stages. In their text, {@code STORE} stands for the option that names the test's store. */
@Timeout(120)
abstract class PipelineTestBase {
    final Store store = new Store();
    final List<String> log = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    Stagecoach stagecoach;

    @BeforeEach
    void openRuntime() {
        stagecoach = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(folder.resolve("state"))
                .log(Level.INFO, (level, stage, message) -> log.add(stage + ": " + message))
                .build();
    }

    @AfterEach
    void closeRuntime() {
        stagecoach.close();
        store.close();
    }

    Pipeline pipeline(String yaml) {
        return pipeline(yaml, Map.of());
    }

    Pipeline pipeline(String yaml, Map<String, String> parameters) {
        return Pipeline.parse(yaml.replace("STORE", "store: " + store.name), folder, parameters);
    }

    Report run(String yaml) {
        return stagecoach.run(pipeline(yaml));
    }

    Report run(String yaml, String runId, RunOptions.Restart restart) {
        return stagecoach.newRun(pipeline(yaml)).execute(new RunOptions(false, runId, restart));
    }

    static Report succeeded(Report report) {
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        return report;
    }

    static Report failed(Report report, String code) {
        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.FAILED);
        assertThat(report.code()).as(report.message()).isEqualTo(code);
        return report;
    }

    static List<Long> below(long limit) {
        return LongStream.range(0, limit).boxed().toList();
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }
}
