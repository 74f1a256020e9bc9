package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Schema;
import io.stagecoach.runtime.rows.RowCollector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers a stage's rows in the child, so that only whole batches cross. */
final class ChildMaker implements BatchMaker {
    private final BatchMaker remote;
    private final int batchSize;
    private final Thread owner = Thread.currentThread();
    private final Map<String, BatchMaker> outputs = new HashMap<>();
    private RowCollector rows = new RowCollector();

    ChildMaker(BatchMaker remote, int batchSize) {
        this.remote = remote;
        this.batchSize = batchSize;
    }

    @Override
    public RowWriter add() {
        makeRoom();
        return rows.add();
    }

    @Override
    public RowWriter add(Row row) {
        makeRoom();
        return rows.add(row);
    }

    @Override
    public void add(Batch batch) {
        makeRoom();
        flush();
        remote.add(batch);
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
        if (Thread.currentThread() == owner) {
            flush();
        }
    }

    /** Forgets the rows of a call that has failed. */
    void dropRows() {
        if (Thread.currentThread() == owner && !rows.isEmpty()) {
            rows = new RowCollector();
        }
    }

    private void makeRoom() {
        requireOwner();
        if (rows.isFull(batchSize)) {
            flush();
        }
    }

    private void requireOwner() {
        if (Thread.currentThread() != owner) {
            // The parent sees the wrong thread too, and fails the run even if the stage swallows the exception.
            remote.add(Batch.of(Schema.of(), List.of(), 0));
        }
    }

    private void flush() {
        if (!rows.isEmpty()) {
            remote.add(rows.build());
        }
    }
}
