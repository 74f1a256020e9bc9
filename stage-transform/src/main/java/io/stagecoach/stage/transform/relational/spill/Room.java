package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Spool;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Where a stage may keep rows.
 *
 * @param limit the stage's own bound on each thing that it holds in memory, in bytes
 */
public record Room(Context context, long limit) {
    public Room(Context context, Optional<Long> limit) {
        this(context, limit.orElse(Long.MAX_VALUE));
    }

    /** Ends a long loop if the run is stopping. */
    void checkCancelled() {
        if (context.isCancelled()) {
            throw new CancellationException();
        }
    }

    void spill(Batch batch, Spool spool) {
        checkCancelled();
        spool.add(batch);
        context.count("spilledRows", batch.size());
    }
}
