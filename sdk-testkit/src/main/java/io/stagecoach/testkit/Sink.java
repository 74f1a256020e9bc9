package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import java.util.ArrayList;
import java.util.List;

/** Keeps the rows of one output for the test, from the moment that they are committed. */
final class Sink implements Target {
    private static final long MAX_ROWS = 1_000_000;
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final List<Batch> committed;
    private final List<Batch> pending = new ArrayList<>();
    private long rows;
    private long bytes;

    /** @param committed safe for several threads */
    Sink(List<Batch> committed) {
        this.committed = committed;
    }

    @Override
    public Guarantee guarantee(Load load) {
        return Guarantee.ATOMIC;
    }

    @Override
    public void write(Batch batch) {
        rows += batch.size();
        bytes += batch.byteSize();
        if (rows > MAX_ROWS || bytes > MAX_BYTES) {
            throw new StageException(
                    "too-many-rows",
                    "a test keeps a million rows or a quarter of the heap, and the stage gave more."
                            + " Does its source ever call noMoreData()?");
        }
        pending.add(batch);
    }

    @Override
    public void commit(Checkpoint checkpoint) {
        committed.addAll(pending);
        pending.clear();
    }
}
