package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.state.SplitState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The splits of one dataset that a task of a cluster reads. The run hears of an offset at the next pause, and of a
 * split's end at once, but only when its rows are in the stations: what waits for that end may come from another task.
 */
final class DistantProgress extends Progress {
    private final int number;
    private final Reports run;
    private final Shuffle shuffle;
    private final Map<Integer, SplitState> splits = new ConcurrentHashMap<>();
    private final Set<Integer> untold = ConcurrentHashMap.newKeySet();

    DistantProgress(Attempt attempt, int number, Reports run, Shuffle shuffle) {
        super(
                attempt.flow.sources().get(number),
                attempt.isFollowed(attempt.flow.sources().get(number)));
        this.number = number;
        this.run = run;
        this.shuffle = shuffle;
    }

    void begin(int index, SplitState state) {
        splits.put(index, state);
    }

    @Override
    SplitState split(int index) {
        return requireNonNull(splits.get(index));
    }

    @Override
    boolean advance(int index, SplitState state) {
        boolean wasDone = split(index).done();
        splits.put(index, state);
        if (!state.done() && !wasDone) {
            untold.add(index);
            return false;
        }
        untold.remove(index);
        shuffle.settle();
        return run.advance(reading(index));
    }

    @Override
    Optional<Batch> takeEvent() {
        return run.takeEvent(number);
    }

    /** Called while the gate is shut and empty. */
    List<Reports.Reading> takeUntold() {
        List<Reports.Reading> readings = untold.stream().map(this::reading).toList();
        untold.clear();
        return readings;
    }

    private Reports.Reading reading(int index) {
        return new Reports.Reading(number, index, Optional.of(split(index)));
    }
}
