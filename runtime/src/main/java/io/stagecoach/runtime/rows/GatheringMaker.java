package io.stagecoach.runtime.rows;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;

/** An output that gathers one thread's rows, and sends each batch as it fills. */
public abstract class GatheringMaker implements BatchMaker {
    private final int batchSize;
    private final Thread owner;
    private RowCollector rows = new RowCollector();

    protected GatheringMaker(int batchSize, Thread owner) {
        this.batchSize = batchSize;
        this.owner = owner;
    }

    /** Takes a batch that is not empty. */
    protected abstract void send(Batch batch);

    /** Fails the call, and the run with it. */
    protected abstract void refuseThread();

    @Override
    public final RowWriter add() {
        requireOwner();
        makeRoom();
        return rows.add();
    }

    @Override
    public final RowWriter add(Row row) {
        requireOwner();
        // The halves of a changed key stay in one batch.
        if (!row.batch().hasNewKey(row.index())) {
            makeRoom();
        }
        return rows.add(row);
    }

    @Override
    public final void add(Batch batch) {
        requireOwner();
        flush();
        if (batch.size() > 0) {
            send(batch);
        }
    }

    /** Sends the rows that have gathered. */
    public final void flush() {
        if (!rows.isEmpty()) {
            send(rows.build());
        }
    }

    /** Forgets them. */
    protected final void drop() {
        if (!rows.isEmpty()) {
            rows = new RowCollector();
        }
    }

    protected final boolean isOwner() {
        return Thread.currentThread() == owner;
    }

    protected final void requireOwner() {
        if (!isOwner()) {
            refuseThread();
        }
    }

    private void makeRoom() {
        if (rows.isFull(batchSize)) {
            flush();
        }
    }
}
