import io.stagecoach.api.*;

/** Emits numbered rows as fast as they are taken. */
@Stage(name = "NAME")
public final class Numbers implements Source {
    /** @param limit how many rows to emit */
    public record Config(long limit) {}

    private final Config config;

    public Numbers(Config config) {
        this.config = config;
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long next = offset.asLong(0);
        for (long end = Math.min(config.limit(), next + batchSize); next < end; next++) {
            out.add().set("n", next).set("name", "customer " + next % 1000).set("amount", next % 97);
        }
        if (next == config.limit()) {
            out.noMoreData();
        }
        return Offset.of(next);
    }
}
