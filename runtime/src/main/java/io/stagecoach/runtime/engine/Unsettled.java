package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;
import io.stagecoach.api.Spool;
import io.stagecoach.runtime.state.Digest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a writer has been given and may still reject, kept so that its listeners hear only of those it takes.
 *
 * <p>A target may reject a copy of a row, as from its spool or its child process. So a rejected row is found again by
 * its batch's key, its number and its values, or by as many of those as the copy has kept.
 */
final class Unsettled implements AutoCloseable {
    private final RunStage stage;
    private final Halt halt;
    private final Map<String, List<Trace>> rejectedByBatch = new HashMap<>();

    /** How many rows with each digest were rejected as copies that name no batch. */
    private final Map<String, Integer> strays = new HashMap<>();

    private final Set<String> batches = new HashSet<>();
    private @Nullable Spool spool;

    private record Trace(long number, String digest) {
        static Trace of(Row row) {
            return new Trace(row.batch().numberInSource(row.index()), Digest.of(row.toString()));
        }
    }

    Unsettled(RunStage stage, Halt halt) {
        this.stage = stage;
        this.halt = halt;
    }

    void add(Batch batch) {
        if (spool == null) {
            spool = stage.newSpool();
        }
        spool.add(batch);
        batches.add(batch.key());
    }

    void reject(Row row) {
        if (batches.contains(row.batch().key())) {
            rejectedByBatch
                    .computeIfAbsent(row.batch().key(), key -> new ArrayList<>())
                    .add(Trace.of(row));
        } else {
            strays.merge(Trace.of(row).digest(), 1, Integer::sum);
        }
    }

    /** Tells the listeners of the rows that were not rejected. The writer must have been flushed. */
    void settle() {
        if (spool != null) {
            spool.forEach(batch -> stage.audience.emitted(BatchMaker.MAIN, taken(batch), halt));
        }
        close();
    }

    private Batch taken(Batch batch) {
        List<Trace> rejected = rejectedByBatch.getOrDefault(batch.key(), new ArrayList<>());
        if (rejected.isEmpty() && strays.isEmpty()) {
            return batch;
        }
        Map<Integer, Trace> left = new LinkedHashMap<>();
        batch.forEach(row -> left.put(row.index(), Trace.of(row)));
        strike(rejected, left, trace -> trace);
        strike(rejected, left, Trace::digest);
        strike(rejected, left, Trace::number);
        left.values().removeIf(this::claimStray);
        return batch.select(left.keySet().stream().mapToInt(Integer::intValue).toArray());
    }

    /** Removes from both sides each pair of a rejected row and a row of the batch that are alike. */
    private static void strike(List<Trace> rejected, Map<Integer, Trace> left, Function<Trace, Object> likeness) {
        Map<Object, Deque<Integer>> alike = new HashMap<>();
        left.forEach((row, trace) -> alike.computeIfAbsent(likeness.apply(trace), any -> new ArrayDeque<>())
                .add(row));
        rejected.removeIf(trace -> {
            Deque<Integer> rows = alike.get(likeness.apply(trace));
            return rows != null && !rows.isEmpty() && left.remove(rows.remove()) != null;
        });
    }

    private boolean claimStray(Trace trace) {
        boolean found = strays.containsKey(trace.digest());
        strays.computeIfPresent(trace.digest(), (digest, count) -> count == 1 ? null : count - 1);
        return found;
    }

    @Override
    public void close() {
        rejectedByBatch.clear();
        strays.clear();
        batches.clear();
        if (spool != null) {
            spool.close();
            spool = null;
        }
    }
}
