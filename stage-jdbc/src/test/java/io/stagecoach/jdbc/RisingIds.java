package io.stagecoach.jdbc;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Field;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Source;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Tuning;
import io.stagecoach.api.Type;
import java.util.List;

/** An incremental source of the ids below a limit, which may rise from run to run. */
@Stage(name = "rising-ids")
public final class RisingIds implements Source {
    public record Config(@Tuning long limit, List<String> tables) {}

    private final Config config;

    public RisingIds(Config config) {
        this.config = config;
    }

    @Override
    public List<Dataset> describe() {
        Schema schema = Schema.of(Field.of("id", Type.BIGINT));
        return (config.tables().isEmpty() ? List.of("") : config.tables())
                .stream().map(table -> new Dataset(table, schema)).toList();
    }

    @Override
    public boolean incremental() {
        return true;
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long next = offset.asLong(0);
        for (long end = Math.min(config.limit(), next + batchSize); next < end; next++) {
            out.add().set("id", next);
        }
        if (next >= config.limit()) {
            out.noMoreData();
        }
        return Offset.of(next);
    }
}
