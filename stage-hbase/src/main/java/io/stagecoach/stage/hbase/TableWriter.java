package io.stagecoach.stage.hbase;

import io.stagecoach.api.Context;
import io.stagecoach.api.Operation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Table;

/** Gathers changes, and sends them in calls of a bounded size, one after another. */
final class TableWriter {
    /** With two mutations a key, a call stays within the 5,000 that a server takes without complaint. */
    private static final int CALL_ROWS = 2500;

    private static final long CALL_BYTES = 4 << 20;
    private static final Comparator<Change> BY_KEY = (first, second) -> Arrays.compareUnsigned(first.key, second.key);

    private final Cluster cluster;
    private final Table table;
    private final Timestamps timestamps;
    private final Context context;
    private final Set<String> families = new HashSet<>();
    private final RecentKeys written = new RecentKeys();
    private final List<Change> pending = new ArrayList<>();
    private long pendingBytes;
    private int maxCellBytes;

    TableWriter(Cluster cluster, Timestamps timestamps, Context context) throws IOException {
        this.cluster = cluster;
        this.timestamps = timestamps;
        this.context = context;
        table = cluster.table();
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
                flush();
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

    void flush() throws IOException, InterruptedException {
        pending.sort(BY_KEY);
        while (!pending.isEmpty() && !send()) {
            pending.removeIf(this::rejectedAsTooLarge);
        }
        long overwritten = 0;
        for (Change change : pending) {
            if (written.note(change.key, !change.deletes())
                    && !change.deletes()
                    && change.row.operation() != Operation.UPDATE) {
                overwritten++;
            }
        }
        if (overwritten > 0) {
            context.count("overwritten", overwritten);
        }
        pending.clear();
        pendingBytes = 0;
    }

    /** Returns false if the server has a lower limit on a cell's size than was known. */
    private boolean send() throws IOException, InterruptedException {
        List<Mutation> mutations = Mutations.of(pending, timestamps);
        try {
            table.batch(mutations, new Object[mutations.size()]);
            return true;
        } catch (IOException e) {
            int limit = Failures.cellLimit(e).orElse(maxCellBytes);
            if (limit >= maxCellBytes) {
                throw e;
            }
            maxCellBytes = limit;
            return false;
        }
    }
}
