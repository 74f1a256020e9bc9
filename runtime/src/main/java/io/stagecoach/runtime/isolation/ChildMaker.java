package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Schema;
import io.stagecoach.runtime.rows.GatheringMaker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a stage's rows in the child, so that only whole batches cross. */
final class ChildMaker extends GatheringMaker {
    private final BatchMaker remote;
    private final Map<String, BatchMaker> outputs = new HashMap<>();

    ChildMaker(BatchMaker remote, int batchSize) {
        super(batchSize, Thread.currentThread());
        this.remote = remote;
    }

    @Override
    public BatchMaker to(String output) {
        BatchMaker known = outputs.get(output);
        if (known == null) {
            requireOwner();
            known = remote.to(output);
            outputs.put(output, known);
        }
        return known;
    }

    @Override
    public void noMoreData() {
        remote.noMoreData();
    }

    /** Sends the rows of a call that has succeeded. A cancel, which ends on another thread, leaves them alone. */
    void endCall() {
        if (isOwner()) {
            flush();
        }
    }

    /** Forgets the rows of a call that has failed. */
    void dropRows() {
        if (isOwner()) {
            drop();
        }
    }

    @Override
    protected void refuseThread() {
        // The parent sees the wrong thread too, and fails the run even if the stage swallows the exception.
        remote.add(Batch.of(Schema.of(), List.of(), 0));
    }

    @Override
    protected void send(Batch batch) {
        remote.add(batch);
    }
}
