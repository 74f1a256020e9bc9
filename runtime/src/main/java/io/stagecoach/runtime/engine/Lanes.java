package io.stagecoach.runtime.engine;

import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Plans an attempt's splits, and deals them out to its lanes as they ask. */
final class Lanes {
    /** Stands for the split of a source that has none left, and only has to say so. */
    static final int NO_SPLIT = -1;

    final List<SourceProgress> sources = new ArrayList<>();

    private final Attempt attempt;
    private final Crew crew;
    private final Queue<Task> shared = new ArrayDeque<>();
    private final List<Task> followed = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();
    private final AtomicInteger busy = new AtomicInteger();

    /** A split, by its source's place and its own. */
    record Task(int source, int split) {}

    private record Lane(int place, Queue<Task> tasks) {}

    Lanes(Attempt attempt, Crew crew) {
        this.attempt = attempt;
        this.crew = crew;
        plan();
        // Side inputs go first, or the rows that wait for them would all be spooled.
        IntStream.range(0, sources.size())
                .boxed()
                .sorted(Comparator.comparing(source -> !sources.get(source).step.feedsSideInput()))
                .forEach(this::addTasks);
    }

    private void plan() {
        Flow flow = attempt.flow;
        Map<List<String>, SourceProgress> earlier = new HashMap<>();
        for (Step step : flow.sources()) {
            boolean incremental = flow.incremental().contains(step.stage);
            SourceProgress progress = new SourceProgress(
                    step,
                    flow.rereads(step) ? Start.unread(step) : attempt.start.splitsOf(step, incremental),
                    attempt.isFollowed(step),
                    attempt.start.ownCut().isPresent());
            step.stage.ask(Source.class, source -> List.copyOf(source.prerequisites(step.dataset()))).stream()
                    .map(name -> earlier.get(List.of(step.stage.id(), name)))
                    .filter(Objects::nonNull)
                    .forEach(progress.prerequisites::add);
            earlier.put(List.of(step.stage.id(), step.dataset().name()), progress);
            sources.add(progress);
        }
    }

    private void addTasks(int source) {
        List<Integer> splits = sources.get(source).toRead();
        if (splits.isEmpty()) {
            shared.add(new Task(source, NO_SPLIT));
        }
        splits.forEach(split -> (sources.get(source).followed ? followed : shared).add(new Task(source, split)));
    }

    /** How many there are before the lanes start. */
    int tasks() {
        return shared.size() + followed.size();
    }

    synchronized void start() {
        int places = shared.isEmpty() ? 0 : crew.places();
        followed.forEach(this::addLaneFor);
        for (int place = 0; place < places; place++) {
            addLane(new Lane(place, shared));
        }
    }

    /** Starts on a split that a followed source has gained. Only the run's thread may, between commits. */
    synchronized void follow(SourceProgress source, Split split) {
        addLaneFor(new Task(sources.indexOf(source), source.add(split)));
    }

    private void addLaneFor(Task task) {
        int[] places = IntStream.range(0, crew.places())
                .filter(place -> mayRead(place, task))
                .toArray();
        addLane(new Lane(places[lanes.size() % places.length], new ArrayDeque<>(List.of(task))));
    }

    private void addLane(Lane lane) {
        lanes.add(lane);
        busy.incrementAndGet();
        crew.startLane(lanes.size() - 1, lane.place());
    }

    private boolean mayRead(int place, Task task) {
        return crew.mayRead(place, sources.get(task.source()).step);
    }

    /** A lane's next task, once the datasets that come before it have been read; nothing if the lane is to end. */
    Optional<Task> next(int lane) {
        Optional<Task> task = take(lane);
        if (task.isEmpty()) {
            busy.decrementAndGet();
            attempt.wake();
        } else if (task.get().split() != NO_SPLIT) {
            sources.get(task.get().source()).prerequisites.forEach(first -> first.awaitEnd(attempt.halt));
        }
        return task;
    }

    private synchronized Optional<Task> take(int number) {
        Lane lane = lanes.get(number);
        Optional<Task> task =
                lane.tasks().stream().filter(it -> mayRead(lane.place(), it)).findFirst();
        task.ifPresent(lane.tasks()::remove);
        return task;
    }

    boolean haveEnded() {
        return busy.get() == 0;
    }
}
