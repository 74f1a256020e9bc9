package ${package};

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Default;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Range;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;

/** Emits the numbers below a limit. */
@Stage(name = "${artifactId}-source")
public final class NumberSource implements Source {
    /** @param limit the first number that is not emitted */
    public record Config(@Default("100") @Range(min = 0) long limit) {}

    private final Config config;

    public NumberSource(Config config) {
        this.config = config;
    }

    /** Adds at most batchSize rows that follow the offset, and returns the offset after them. */
    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long next = offset.asLong(0);
        for (long end = Math.min(config.limit(), next + batchSize); next < end; next++) {
            out.add().set("n", next);
        }
        if (next >= config.limit()) {
            out.noMoreData();
        }
        return Offset.of(next);
    }
}
