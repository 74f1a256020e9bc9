package io.stagecoach.stage.hbase;

import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hbase.thirdparty.com.google.common.base.Throwables;

/** Gathers changes, and sends them in calls of a bounded size. Their timestamps keep them in order. */
final class TableWriter {
    /** The server works on one while the next is being sent. */
    static final int CALLS_UNDER_WAY = 2;

    /** With two mutations a key, a call stays within the 5,000 that a server takes without complaint. */
    private static final int CALL_ROWS = 2500;

    private static final long CALL_BYTES = 4 << 20;
    private static final Comparator<Change> BY_KEY = (first, second) -> Arrays.compareUnsigned(first.key, second.key);

    private final Cluster cluster;
    private final Timestamps timestamps;
    private final Context context;
    private final Set<String> families = new HashSet<>();
    private final RecentKeys written = new RecentKeys();
    private final Queue<Call> underWay = new ArrayDeque<>();
    private List<Change> pending = new ArrayList<>();
    private long pendingBytes;
    private int maxCellBytes;

    private record Call(List<Change> changes, long deletesAt, long cellsAt, Future<?> outcome) {}

    TableWriter(Cluster cluster, Timestamps timestamps, Context context) {
        this.cluster = cluster;
        this.timestamps = timestamps;
        this.context = context;
        maxCellBytes = cluster.maxCellBytes();
    }

    /** Takes the changes of one batch. */
    void write(List<Change> changes) throws IOException, InterruptedException {
        requireFamilies(changes);
        for (Change change : changes) {
            if (!rejectedAsTooLarge(change)) {
                pending.add(change);
                pendingBytes += change.byteSize();
            }
            if (pending.size() == CALL_ROWS || pendingBytes >= CALL_BYTES) {
                send();
            }
        }
        // A change keeps its whole batch in memory, however few of that batch's rows are left.
        if (!changes.isEmpty()) {
            pendingBytes += changes.get(0).row.batch().byteSize();
        }
    }

    private void requireFamilies(List<Change> changes) throws IOException {
        List<Change.Cells> columns = changes.stream()
                .filter(change -> !change.deletes())
                .findFirst()
                .map(change -> change.cells)
                .orElse(List.of());
        for (Change.Cells column : columns) {
            if (families.add(column.name().family())) {
                cluster.requireFamilies(Set.of(column.name().family()));
            }
        }
    }

    private boolean rejectedAsTooLarge(Change change) {
        Faults.Fault excess = change.excess(maxCellBytes);
        if (excess != null) {
            excess.reject(change.row, context);
        }
        return excess != null;
    }

    /** Returns once HBase has every change. */
    void flush() throws IOException, InterruptedException {
        send();
        while (!underWay.isEmpty()) {
            finish(underWay.remove());
        }
    }

    private void send() throws IOException, InterruptedException {
        if (underWay.size() == CALLS_UNDER_WAY) {
            finish(underWay.remove());
        }
        if (!pending.isEmpty()) {
            pending.sort(BY_KEY);
            long deletesAt = pending.stream().anyMatch(Change::deletes) ? timestamps.next() : 0;
            underWay.add(start(pending, deletesAt, timestamps.next()));
            pending = new ArrayList<>();
        }
        pendingBytes = 0;
    }

    private Call start(List<Change> changes, long deletesAt, long cellsAt) {
        return new Call(changes, deletesAt, cellsAt, cluster.apply(Mutations.of(changes, deletesAt, cellsAt)));
    }

    private void finish(Call call) throws IOException, InterruptedException {
        try {
            call.outcome().get();
            countOverwritten(call.changes());
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            IOException failure = cause instanceof IOException known ? known : new IOException(cause);
            int limit = Failures.cellLimit(failure).orElse(Integer.MAX_VALUE);
            maxCellBytes = Math.min(maxCellBytes, limit);
            if (limit == Integer.MAX_VALUE || !call.changes().removeIf(this::rejectedAsTooLarge)) {
                throw failure;
            }
            // The same timestamps keep these changes before those of the next call.
            finish(start(call.changes(), call.deletesAt(), call.cellsAt()));
        }
    }

    private void countOverwritten(List<Change> changes) {
        long overwritten = 0;
        for (Change change : changes) {
            boolean there = written.note(change.key, !change.deletes());
            if (there && !change.deletes() && change.row.operation() != Operation.UPDATE) {
                overwritten++;
            }
        }
        if (overwritten > 0) {
            context.count("overwritten", overwritten);
        }
    }
}
