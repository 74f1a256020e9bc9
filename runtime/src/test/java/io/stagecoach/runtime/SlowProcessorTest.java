package io.stagecoach.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Processor;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowProcessorTest extends PipelineTestBase {
    private static class Slow implements Processor {
        @Override
        public void process(Batch batch, BatchMaker out) throws InterruptedException {
            Thread.sleep(5L * batch.size());
            out.add(batch);
        }
    }

    private static final class SlowWithState extends Slow implements StatefulProcessor {
        @Override
        public void finish(BatchMaker out) {}

        @Override
        public Optional<byte[]> saveState() {
            return Optional.of(new byte[0]);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitDoesNotWaitForAWholeBatch(boolean stateful) throws InterruptedException {
        StartedRun run = stagecoach.start(Pipeline.named("slow")
                .setting("commitEvery", Duration.ofMillis(200))
                .source("in", (offset, batchSize, out) -> {
                    for (int row = 0; row < batchSize; row++) {
                        out.add().set("n", offset.asLong(0) + row);
                    }
                    return Offset.of(offset.asLong(0) + batchSize);
                })
                .processorFactory("slow", context -> stateful ? new SlowWithState() : new Slow())
                .stage("out", "table")
                .option("store", store.name)
                .option("table", "t")
                .build());
        await(() -> run.isDone()
                || (run.progress().stages().containsKey("out")
                        && run.progress().stage("out").written() > 0));
        run.cancel();

        assertThat(run.await().stage("out").written()).isBetween(1L, 4095L);
    }
}
