package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.WriterState;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lanes and stations that are threads of this process: all of an attempt's, or those of one task of a cluster. */
final class LocalCrew implements Crew {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Attempt attempt;
    private final @Nullable Journals journals;
    private final List<Station> stations = new ArrayList<>();
    private final Map<WriterGroup, Writer> writers = new HashMap<>();
    private final Map<Step, StatefulStation> processors = new HashMap<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private @Nullable Lanes lanes;

    /** @param journals null in a preview, which has no writers */
    LocalCrew(Attempt attempt, @Nullable Journals journals) {
        this.attempt = attempt;
        this.journals = journals;
    }

    @Override
    public void start(Lanes planned) {
        lanes = planned;
        for (List<Step> steps : attempt.flow.stations()) {
            Step first = steps.get(0);
            List<Inlet> inlets = new ArrayList<>();
            if (first.kind == Step.Kind.STATEFUL) {
                inlets.add(addProcessor(first, 0, null));
            } else if (journals != null) {
                attempt.flow.groupsOf(first).forEach(group -> inlets.add(addWriter(group)));
            }
            steps.forEach(step -> attempt.connect(step, inlets));
        }
        attempt.flow.countEnds(
                step -> attempt.inletsOf(step).size(),
                edge -> attempt.inletsOf(edge.to()).forEach(inlet -> ((Station) inlet).expect(edge.side())));
        startStations();
    }

    Station addWriter(WriterGroup group) {
        Writer writer =
                new Writer(attempt, group, group == attempt.flow.groups().get(0) ? null : journals);
        writers.put(group, writer);
        return add(writer);
    }

    /** @param combiner takes the main output, if the step is divided and its parts are combined */
    Station addProcessor(Step step, int part, @Nullable Inlet combiner) {
        StatefulStation station = new StatefulStation(attempt, step, part, combiner);
        processors.put(step, station);
        return add(station);
    }

    Station add(Station station) {
        stations.add(station);
        return station;
    }

    void startStations() {
        stations.forEach(station -> startThread(station.steps.get(0).stage.id(), station::work));
    }

    @Override
    public int places() {
        return Math.min(
                requireNonNull(lanes).tasks(), attempt.session.settings().parallelism());
    }

    @Override
    public boolean mayRead(int place, Step source) {
        return true;
    }

    @Override
    public void startLane(int lane, int place) {
        Lanes all = requireNonNull(lanes);
        startLane(lane, () -> all.next(lane).map(task -> Map.entry(all.sources.get(task.source()), task.split())));
    }

    /** @param work gives a source and the place of its split, again and again */
    void startLane(int lane, Supplier<Optional<Map.Entry<Progress, Integer>>> work) {
        startThread("lane-" + lane, () -> {
            try (Route route = new Route(attempt)) {
                try {
                    for (var task = work.get(); task.isPresent(); task = work.get()) {
                        SplitReader.read(
                                attempt, route, task.get().getKey(), task.get().getValue());
                    }
                } catch (RuntimeException | Error thrown) {
                    attempt.fail(thrown);
                }
            }
        });
    }

    private void startThread(String name, Runnable body) {
        Thread thread = new Thread(body, "stagecoach-" + name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    @Override
    public boolean isDrained() {
        return stations.stream().allMatch(Station::isDrained);
    }

    @Override
    public boolean pause() {
        if (!attempt.gate.takeUsed()) {
            return false;
        }
        shutGate();
        return true;
    }

    void shutGate() {
        attempt.gate.shut();
        while (!attempt.gate.awaitEmpty()) {
            attempt.check();
        }
    }

    @Override
    public void resume() {
        attempt.gate.open();
    }

    @Override
    public Optional<ProcessorState> snapshot(Step processor, boolean last) {
        StatefulStation station = requireNonNull(processors.get(processor));
        return await(station, station.ask(() -> station.snapshot(last)), attempt::check);
    }

    @Override
    public List<WriterState> prepare(List<WriterGroup> groups) {
        Map<Writer, CompletableFuture<WriterState>> answers = new LinkedHashMap<>();
        groups.stream().map(this::writerOf).forEach(writer -> answers.put(writer, writer.ask(writer::prepare)));
        List<WriterState> states = new ArrayList<>();
        answers.forEach((writer, answer) -> states.add(await(writer, answer, attempt::check)));
        return states;
    }

    @Override
    public void commit(WriterGroup group, Checkpoint checkpoint, BooleanSupplier givingUp) {
        Writer writer = writerOf(group);
        await(writer, writer.ask(() -> writer.commit(checkpoint)), () -> {
            if (givingUp.getAsBoolean()) {
                writer.transaction.cancel();
            }
        });
    }

    @Override
    public boolean isCommitting(WriterGroup group) {
        return writerOf(group).transaction.isCommitting();
    }

    private Writer writerOf(WriterGroup group) {
        return requireNonNull(writers.get(group));
    }

    /** Waits for a station's answer, running {@code meanwhile} now and then, and throws if its thread ends first. */
    private <T> T await(Station station, CompletableFuture<T> answer, Runnable meanwhile) {
        while (true) {
            boolean gone = station.isGone();
            try {
                return answer.get(gone ? 0 : Halt.POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException | InterruptedException | ExecutionException e) {
                if (gone) {
                    attempt.halt.check();
                }
                meanwhile.run();
            }
        }
    }

    @Override
    public void stop(boolean peaceful) {
        Session session = attempt.session;
        if (peaceful) {
            stations.forEach(Station::dismiss);
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (Thread thread : threads) {
            while (thread.isAlive() && System.nanoTime() < deadline) {
                // A cancel that comes just before a statement starts is lost, so it is repeated.
                if (!peaceful) {
                    attempt.halt.cancelInstances();
                    session.stages().forEach(stage -> stage.audience.interrupt());
                }
                join(thread);
                if (attempt.halt.hasAbandoned(thread)) {
                    break;
                }
            }
        }
        threads.stream().filter(Thread::isAlive).findFirst().ifPresent(stuck -> {
            session.log().log(Level.WARNING, "the thread " + stuck.getName() + " did not end and was left behind");
            // It may still write, so the run must not be tried again beside it.
            if (!peaceful) {
                session.halt()
                        .raise(attempt.halt
                                .reason()
                                .filter(reason -> attempt.halt.hasAbandoned(stuck))
                                .orElse(new RunFailure(
                                        "stuck", "a stage did not stop when it was cancelled", "", null)));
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
