package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.runtime.state.PipelineState;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One try at moving a flow's rows: its lanes and stations, from their start until their threads have ended. */
final class Attempt implements AutoCloseable {
    /** How long cancelled stages get to end. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    final Session session;
    final Flow flow;
    final Start start;
    final Observer observer;
    final Tapes tapes;
    final int batchSize;
    final Halt halt = new Halt();
    final Gate gate = new Gate(halt);

    private final Map<Step, List<Station>> stationsByStep = new HashMap<>();
    private final List<Station> stations = new ArrayList<>();
    private final List<Writer> writers = new ArrayList<>();
    private final List<SourceProgress> sources = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicInteger busyLanes = new AtomicInteger();
    private final Object news = new Object();

    Attempt(Session session, Flow flow, Start start, Observer observer, Tapes tapes, int batchSize) {
        this.tapes = tapes;
        this.session = session;
        this.flow = flow;
        this.start = start;
        this.observer = observer;
        this.batchSize = batchSize;
    }

    /**
     * Plans the splits and starts the threads.
     *
     * @param state null in a preview, which has no writers
     */
    void launch(boolean follow, @Nullable PipelineState state) {
        addStations(state);
        Map<List<String>, SourceProgress> earlier = new HashMap<>();
        for (Step step : flow.sources()) {
            boolean incremental = flow.incremental().contains(step.stage);
            SourceProgress progress = new SourceProgress(
                    step,
                    flow.rereads(step) ? Start.unread(step) : start.splitsOf(step, incremental),
                    follow && incremental,
                    start.ownCut().isPresent());
            step.stage.ask(Source.class, source -> List.copyOf(source.prerequisites(step.dataset()))).stream()
                    .map(name -> earlier.get(List.of(step.stage.id(), name)))
                    .filter(Objects::nonNull)
                    .forEach(progress.prerequisites::add);
            earlier.put(List.of(step.stage.id(), step.dataset().name()), progress);
            sources.add(progress);
            expectEndOf(step);
        }
        addLanes();
        threads.forEach(Thread::start);
    }

    /** Whether a step's main input has no end. */
    boolean isFollowed(Step step) {
        return sources.stream().anyMatch(source -> source.followed && step.origins.contains(source.step));
    }

    private void addStations(@Nullable PipelineState state) {
        for (WriterGroup group : state == null ? List.<WriterGroup>of() : flow.groups()) {
            Writer writer = new Writer(this, group, writers.isEmpty() ? null : state);
            writers.add(writer);
            writer.steps.forEach(step -> stationsByStep
                    .computeIfAbsent(step, none -> new ArrayList<>())
                    .add(writer));
        }
        for (List<Step> steps : flow.stations()) {
            Step first = steps.get(0);
            if (first.kind == Step.Kind.STATEFUL) {
                stationsByStep.put(first, List.of(new StatefulStation(this, first, start.stateOf(first))));
            }
            stations.addAll(stationsOf(first));
        }
        for (Station station : stations) {
            station.steps.forEach(this::expectEndOf);
            addThread(station.steps.get(0).stage.id(), station::work);
        }
    }

    private void expectEndOf(Step step) {
        step.handovers().forEach(edge -> stationsOf(edge.to()).forEach(station -> station.expect(edge.side())));
    }

    /** Starts on a split that a followed source has gained. Only the run's thread may, between commits. */
    void follow(SourceProgress source, Split split) {
        addLane(new ArrayDeque<>(List.of(reading(source, source.add(split)))));
        threads.get(threads.size() - 1).start();
    }

    private Consumer<Route> reading(SourceProgress source, int index) {
        return route -> {
            source.prerequisites.forEach(first -> first.awaitEnd(halt));
            new SplitReader(this, route, source, index).read();
        };
    }

    private void addLanes() {
        Queue<Consumer<Route>> tasks = new ConcurrentLinkedQueue<>();
        // Side inputs go first, or the rows that wait for them would all be spooled.
        for (SourceProgress source : sources.stream()
                .sorted(Comparator.comparing(it -> !it.step.feedsSideInput()))
                .toList()) {
            List<Integer> indexes = source.toRead();
            if (indexes.isEmpty()) {
                tasks.add(route -> {
                    gate.enter();
                    SplitReader.announceEnd(this, route, source);
                    gate.leave();
                });
            }
            for (int index : indexes) {
                Consumer<Route> task = reading(source, index);
                if (source.followed) {
                    addLane(new ArrayDeque<>(List.of(task)));
                } else {
                    tasks.add(task);
                }
            }
        }
        for (int lanes = Math.min(tasks.size(), session.settings().parallelism()); lanes > 0; lanes--) {
            addLane(tasks);
        }
    }

    private void addLane(Queue<Consumer<Route>> tasks) {
        addThread("lane-" + busyLanes.incrementAndGet(), () -> {
            try (Route route = new Route(this)) {
                try {
                    for (Consumer<Route> task = tasks.poll(); task != null; task = tasks.poll()) {
                        task.accept(route);
                    }
                    busyLanes.decrementAndGet();
                    wake();
                } catch (RuntimeException | Error thrown) {
                    fail(thrown);
                }
            }
        });
    }

    private void addThread(String name, Runnable body) {
        Thread thread = new Thread(body, "stagecoach-" + name);
        thread.setDaemon(true);
        threads.add(thread);
    }

    Outputs outputs(Step step, BiConsumer<String, Batch> receiver) {
        return new Outputs(step, halt, batchSize, receiver);
    }

    /** The station that runs a step; several for a destination with several writers, and none in a preview. */
    List<Station> stationsOf(Step step) {
        return stationsByStep.getOrDefault(step, List.of());
    }

    /** In the order in which they commit. */
    List<Writer> writers() {
        return writers;
    }

    List<SourceProgress> sources() {
        return sources;
    }

    void fail(Throwable thrown) {
        halt.raise(RunFailure.of(thrown));
        wake();
    }

    /** Tells the run's thread that something has ended. */
    void wake() {
        synchronized (news) {
            news.notifyAll();
        }
    }

    /** Throws if the attempt has failed or the user has stopped the run. */
    void check() {
        session.halt().check();
        halt.check();
    }

    /** Waits a moment for every row to reach its end, and tells whether they have. */
    boolean awaitDrained() {
        synchronized (news) {
            if (!isDrained()) {
                halt.await(news);
            }
        }
        check();
        return isDrained();
    }

    private boolean isDrained() {
        return busyLanes.get() == 0 && stations.stream().allMatch(Station::isDrained);
    }

    /** Ends the threads: in peace if every row has reached its end, and otherwise by cancelling the stages. */
    @Override
    public void close() {
        boolean peaceful = isDrained() && !halt.isRaised() && !session.halt().isRaised();
        if (peaceful) {
            stations.forEach(Station::dismiss);
        } else {
            halt.raise(RunFailure.stopped());
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Thread thread : threads) {
            while (thread.isAlive() && System.nanoTime() < deadline) {
                // A cancel that comes just before a statement starts is lost, so it is repeated.
                if (!peaceful) {
                    halt.cancelInstances();
                    session.stages().forEach(stage -> stage.audience.interrupt());
                }
                join(thread);
            }
        }
        threads.stream().filter(Thread::isAlive).findFirst().ifPresent(stuck -> {
            session.log().log(Level.WARNING, "the thread " + stuck.getName() + " did not end and was left behind");
            // It may still write, so the run must not be tried again beside it.
            if (!peaceful) {
                session.halt().raise(new RunFailure("stuck", "a stage did not stop when it was cancelled", "", null));
            }
        });
    }

    private static void join(Thread thread) {
        try {
            thread.join(1000);
        } catch (InterruptedException e) {
            // The run's thread is only interrupted to cancel a stage, and stops are read from its halt.
        }
    }
}
