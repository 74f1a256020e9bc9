package io.stagecoach.testkit;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Split;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records each call of one run of a source, and fails the run once it is plain that the source will never end. */
final class Reading implements Watcher {
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_REPEATS = 4;

    private final Watcher next;
    private final Duration longestIdle;
    private final Set<String> ignored;
    private final IdentityHashMap<Lifecycle, Lane> lanes = new IdentityHashMap<>();
    private final Map<Thread, Produce> current = new HashMap<>();
    private final List<Produce> calls = new ArrayList<>();
    private final Map<String, Object> answers = new HashMap<>();
    private @Nullable String endless;
    private boolean repeats;
    private long rows;

    /** One call that returned. A split is named by its dataset and its own name. */
    static final class Produce {
        final String dataset;
        final String split;
        final Offset given;
        final List<Batch> batches = new ArrayList<>();
        Offset returned;
        boolean rejected;

        Produce(String dataset, String split, Offset given) {
            this.dataset = dataset;
            this.split = split;
            this.given = given;
            this.returned = given;
        }

        int rows() {
            return batches.stream().mapToInt(Batch::size).sum();
        }
    }

    private static final class Lane {
        final String dataset;
        final String split;

        @Nullable
        Produce last;

        List<String> rowsBefore = List.of();
        int repeats;
        long lastRowNanos = System.nanoTime();

        Lane(String dataset, String split) {
            this.dataset = dataset;
            this.split = split;
        }
    }

    /** @param next takes the calls from this one */
    Reading(Watcher next, Duration longestIdle, Set<String> ignored) {
        this.next = next;
        this.longestIdle = longestIdle;
        this.ignored = ignored;
    }

    synchronized List<Produce> calls() {
        return List.copyOf(calls);
    }

    synchronized List<Batch> batches() {
        return calls.stream().flatMap(call -> call.batches.stream()).toList();
    }

    /** How it showed that the source does not end. */
    synchronized Optional<String> endless() {
        return Optional.ofNullable(endless);
    }

    /** Whether it gave the same rows in call after call. */
    synchronized boolean repeats() {
        return repeats;
    }

    /** Whether the source answered true, when it was last asked the method of this name. */
    synchronized boolean says(String method) {
        return Objects.equals(answers.get(method), true);
    }

    @Override
    public @Nullable Object around(Call call) throws Exception {
        Produce produce = before(call);
        Object answer = next.around(call);
        synchronized (this) {
            if (produce != null && answer instanceof Offset returned) {
                produce.returned = returned;
                calls.add(produce);
            } else if (answer instanceof Boolean) {
                answers.put(call.method().getName(), answer);
            }
        }
        // Otherwise the runtime reads ahead on another thread, and rows can't be matched with their calls.
        if (call.is("canReplay")) {
            return true;
        }
        return answer;
    }

    @Override
    public synchronized void emitted(String output, Batch batch) {
        Produce produce = Objects.requireNonNull(current.get(Thread.currentThread()));
        if (output.equals(BatchMaker.MAIN)) {
            produce.batches.add(batch);
        } else {
            produce.rejected = true;
        }
        rows += batch.size();
        if (rows > MAX_ROWS) {
            if (!calls.contains(produce)) {
                calls.add(produce);
            }
            giveUp("it gave more than 100,000 rows. If the data is that large, test with less.");
        }
    }

    private synchronized @Nullable Produce before(Call call) {
        if (call.is("begin")) {
            calls.clear();
        } else if (call.is("open")) {
            lanes.put(
                    call.instance(),
                    new Lane(
                            call.argument(Dataset.class).name(),
                            call.argument(Split.class).name()));
        } else if (call.is("produce")) {
            Lane lane = Objects.requireNonNull(lanes.get(call.instance()));
            if (lane.last != null) {
                requireProgress(lane, lane.last);
            }
            lane.last = new Produce(lane.dataset, lane.split, call.argument(Offset.class));
            current.put(Thread.currentThread(), lane.last);
            return lane.last;
        }
        return null;
    }

    private void requireProgress(Lane lane, Produce last) {
        List<String> given = Rows.spell(last.batches, ignored);
        if (!given.isEmpty() || last.rejected) {
            lane.lastRowNanos = System.nanoTime();
        } else if (System.nanoTime() - lane.lastRowNanos > longestIdle.toNanos() || calls.size() > 2 * MAX_ROWS) {
            giveUp("at " + Resumption.spell(last.given) + " it went on returning with no rows and no noMoreData()."
                    + " If it only needs longer than " + Trial.spell(longestIdle) + ", override patience().");
        }
        lane.repeats = !given.isEmpty() && given.equals(lane.rowsBefore) ? lane.repeats + 1 : 0;
        lane.rowsBefore = given;
        if (lane.repeats == MAX_REPEATS) {
            repeats = true;
            giveUp("every call gives the same rows again, so it ignores its offset and reruns its query: "
                    + Rows.sample(given) + ". If the data has so many equal rows, test with distinct ones.");
        }
    }

    private void giveUp(String reason) {
        endless = reason;
        throw Conformance.strike(reason);
    }
}
