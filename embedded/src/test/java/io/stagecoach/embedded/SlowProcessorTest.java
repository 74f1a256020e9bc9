package io.stagecoach.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Processor;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.runtime.engine.StartedRun;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.PipelineBuilder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlowProcessorTest extends Hosting {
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
        PipelineBuilder pipeline = committing()
                .stage("in", "generator")
                .option("rows", 1_000_000)
                .option("fields", Map.of("n", Map.of("value", "x")))
                .processorFactory("slow", context -> stateful ? new SlowWithState() : new Slow());
        StartedRun run = stagecoach.start(intoFile(pipeline).build());
        while (!run.isDone()
                && !(run.progress().stages().containsKey("out")
                        && run.progress().stage("out").written() > 0)) {
            Thread.sleep(10);
        }
        run.cancel();

        assertThat(run.await().stage("out").written()).isBetween(1L, 4095L);
    }

    @Test
    void anAuthorsSourceIsAskedForPagesOfOneSize() {
        Set<Integer> sizes = ConcurrentHashMap.newKeySet();
        PipelineBuilder pipeline = committing()
                .source("in", (offset, batchSize, out) -> {
                    sizes.add(batchSize);
                    long page = offset.asLong(0);
                    for (int row = 0; row < batchSize; row++) {
                        out.add().set("n", page * batchSize + row);
                    }
                    if (page == 2) {
                        out.noMoreData();
                    }
                    return Offset.of(page + 1);
                })
                .processor("pass", (batch, out) -> out.add(batch));
        succeed(intoFile(pipeline));
        assertThat(sizes).containsExactly(4096);
    }

    private static PipelineBuilder committing() {
        return Pipeline.named("slow").setting("commitEvery", Duration.ofMillis(200));
    }

    private PipelineBuilder intoFile(PipelineBuilder pipeline) {
        return pipeline.stage("out", "file-target")
                .option("path", folder.resolve("out.csv").toString());
    }
}
