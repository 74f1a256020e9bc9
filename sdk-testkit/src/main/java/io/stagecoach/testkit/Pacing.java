package io.stagecoach.testkit;

import io.stagecoach.api.Dataset;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the sources of one run at each new offset until the runtime has committed it. */
final class Pacing implements Watcher {
    private final IdentityHashMap<Lifecycle, Lane> lanes = new IdentityHashMap<>();
    private final Set<List<Object>> committed = new HashSet<>();
    private final boolean crash;
    private volatile @Nullable Offset crashedAt;
    private boolean stateUnsaved;

    /** Whether each run reads the side input from its start, so that failing within it would get no further. */
    private volatile boolean sideIsReread;

    private static final class Lane {
        final String name;
        boolean moved;

        Lane(String name) {
            this.name = name;
        }
    }

    /** @param crash whether the run fails after the first such commit, having read on a little */
    Pacing(boolean crash) {
        this.crash = crash;
    }

    /** Has a run commit whenever it can. */
    static StageTester committing(StageTester tester) {
        return tester.setting("commitEvery", "1ms").setting("parallelism", 1);
    }

    /** The offset that was committed last, if the run was failed. */
    Optional<Offset> crashedAt() {
        return Optional.ofNullable(crashedAt);
    }

    /** Whether a processor kept the run from committing. */
    synchronized boolean stateUnsaved() {
        return stateUnsaved;
    }

    @Override
    public @Nullable Object around(Call call) throws Exception {
        String method = call.method().getName();
        if (call.instance() instanceof Source && method.equals("produce")) {
            return sideIsReread && call.stage().equals(Harness.SIDE) ? call.proceed() : produce(call);
        }
        Object answer = call.proceed();
        synchronized (this) {
            if (call.instance() instanceof Source && method.equals("open")) {
                lanes.put(call.instance(), new Lane(laneOf(call)));
            } else if (method.equals("committed")) {
                committed.add(List.of(laneOf(call), call.argument(Offset.class)));
            } else if (method.equals("reloadsSide")) {
                sideIsReread = Objects.equals(answer, true);
            } else if (method.equals("saveState")) {
                stateUnsaved |= Optional.empty().equals(answer);
            }
            notifyAll();
        }
        return answer;
    }

    private @Nullable Object produce(Call call) throws Exception {
        Offset given = call.argument(Offset.class);
        Lane lane;
        boolean atCommit;
        synchronized (this) {
            lane = Objects.requireNonNull(lanes.get(call.instance()));
            while (lane.moved && !stateUnsaved && !committed.contains(List.of(lane.name, given))) {
                wait();
            }
            atCommit = lane.moved && !stateUnsaved;
        }
        Object next = call.proceed();
        if (crash && atCommit) {
            crashedAt = given;
            throw Conformance.strike("the suite fails this run, to resume it");
        }
        lane.moved = !given.equals(next);
        return next;
    }

    private static String laneOf(Call call) {
        return List.of(
                        call.stage(),
                        call.argument(Dataset.class).name(),
                        call.argument(Split.class).name())
                .toString();
    }
}
