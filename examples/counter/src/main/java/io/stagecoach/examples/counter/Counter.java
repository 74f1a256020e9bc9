package io.stagecoach.examples.counter;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;

/** Emits the numbers below a limit. */
@Stage(name = "counter")
public final class Counter implements Source {
    /** @param limit the first number that is not emitted */
    public record Config(long limit) {}

    private final Config config;

    public Counter(Config config) {
        this.config = config;
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long next = offset.asLong(0);
        for (long end = Math.min(config.limit(), next + batchSize); next < end; next++) {
            out.add().set("n", next);
        }
        if (next == config.limit()) {
            out.noMoreData();
        }
        return Offset.of(next);
    }
}
