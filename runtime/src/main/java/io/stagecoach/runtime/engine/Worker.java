package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.cluster.Post;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.WriterState;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One task of a cluster: the lanes of one place, or one part of a station, on the threads that a local run has. */
final class Worker implements Host.Task, Orders {
    private final WorkerHost host;
    private final int address;
    private final Host.Wires wires;
    private final Calls calls;
    private final Reports run;
    private final CountDownLatch leaving = new CountDownLatch(1);
    private volatile @Nullable Work work;
    private volatile boolean givingUp;
    private volatile boolean stopped;
    private boolean moveTold;

    /** What the task has once it has joined. */
    private record Work(Attempt attempt, LocalCrew crew, Shuffle shuffle, Map<Integer, DistantProgress> sources) {}

    Worker(WorkerHost host, int address, Post post, Host.Wires wires) {
        this.host = host;
        this.address = address;
        this.wires = wires;
        this.calls = new Calls(
                address, post, Orders.class, this, thrown -> work().attempt().fail(thrown));
        this.run = calls.to(Post.RUN, Reports.class, () -> {});
    }

    private Work work() {
        return requireNonNull(work);
    }

    @Override
    public synchronized boolean join(Placement placement, Optional<RunCopy> copy) {
        if (stopped) {
            throw RunFailure.lost("the job has ended");
        }
        Attempt attempt = host.join(copy, run);
        LocalCrew crew = new LocalCrew(attempt, host.journals());
        Shuffle shuffle = new Shuffle(host, attempt, placement, address, wires, calls);
        work = new Work(attempt, crew, shuffle, new ConcurrentHashMap<>());
        if (shuffle.spot.station() == Placement.LANES) {
            host.outpost().ifPresent(Outpost::standIn);
        } else {
            host.offer(address, newStation(attempt, crew, shuffle, placement));
        }
        return true;
    }

    private Station newStation(Attempt attempt, LocalCrew crew, Shuffle shuffle, Placement placement) {
        Flow flow = attempt.flow;
        Placement.Spot spot = shuffle.spot;
        if (spot.part() == Placement.COMBINER) {
            Station combiner = crew.add(new Combiner(attempt, step()));
            placement.partsOf(spot.station()).forEach(part -> combiner.expect(false));
            return combiner;
        }
        Station station = step().kind == Step.Kind.WRITER
                ? crew.addWriter(group())
                : crew.addProcessor(
                        step(),
                        spot.part(),
                        placement
                                .combinerOf(spot.station())
                                .map(shuffle::inletAt)
                                .orElse(null));
        flow.countEnds(
                step -> placement.combinerOf(flow.stationOf(step)).isPresent()
                        ? 1
                        : placement.partsOf(flow.stationOf(step)).size(),
                edge -> {
                    if (station.steps.contains(edge.to())) {
                        station.expect(edge.side());
                    }
                });
        return station;
    }

    private Step step() {
        return work().attempt()
                .flow
                .stations()
                .get(work().shuffle().spot.station())
                .get(0);
    }

    private WriterGroup group() {
        return work().attempt().flow.groupsOf(step()).get(work().shuffle().spot.part());
    }

    @Override
    public synchronized boolean start() {
        work().attempt().halt.check();
        work().crew().startStations();
        calls.threads.execute(this::watch);
        return true;
    }

    /** Tells the run of all that no call asks about. */
    private void watch() {
        Attempt attempt = work().attempt();
        boolean busy = work().shuffle().spot.station() != Placement.LANES;
        try {
            while (!stopped) {
                attempt.halt.sleep(Duration.ofMillis(Halt.POLL_MILLIS));
                tellMove();
                if (busy && work().crew().isDrained()) {
                    busy = false;
                    work().shuffle().settle();
                    run.drained();
                } else if (host.outpost()
                        .filter(outpost -> outpost.tally.isDue())
                        .isPresent()) {
                    host.tellCounts(false);
                }
            }
        } catch (RuntimeException | Error thrown) {
            run.failed(attempt.halt.raise(RunFailure.of(thrown)).pack());
        }
    }

    private synchronized void tellMove() {
        if (!moveTold && work().attempt().gate.takeUsed()) {
            moveTold = true;
            run.moved();
        }
    }

    @Override
    public void startLane(int lane) {
        Attempt attempt = work().attempt();
        Reports asked = calls.to(Post.RUN, Reports.class, attempt.halt::check);
        work().crew().startLane(lane, () -> {
            work().shuffle().settle();
            return asked.next(lane).map(reading -> {
                DistantProgress source = work().sources()
                        .computeIfAbsent(
                                reading.source(),
                                number -> new DistantProgress(attempt, number, asked, work().shuffle()));
                reading.state().ifPresent(state -> source.begin(reading.split(), state));
                return Map.entry(source, reading.split());
            });
        });
    }

    @Override
    public List<Reports.Reading> pause() {
        work().crew().shutGate();
        synchronized (this) {
            moveTold = false;
        }
        work().shuffle().settle();
        return work().sources().values().stream()
                .flatMap(source -> source.takeUntold().stream())
                .toList();
    }

    @Override
    public void resume() {
        work().crew().resume();
    }

    @Override
    public Optional<ProcessorState> snapshot(boolean last) {
        Optional<ProcessorState> state = work().crew().snapshot(step(), last);
        work().shuffle().settle();
        return state;
    }

    @Override
    public WriterState prepare() {
        WriterState state = work().crew().prepare(List.of(group())).get(0);
        work().shuffle().settle();
        return state;
    }

    @Override
    public Optional<Refusal> commit(Checkpoint checkpoint) {
        try {
            work().crew().commit(group(), checkpoint, () -> givingUp);
        } catch (RunFailure failure) {
            return Optional.of(new Refusal(failure.pack(), work().crew().isCommitting(group())));
        }
        if (!group().key.equals(work().attempt().flow.groups().get(0).key)) {
            // The run must have closed the journal, which it hears of by the host's way, before it clears it.
            host.tellCounts(true);
        }
        return Optional.empty();
    }

    @Override
    public void giveUpCommit() {
        givingUp = true;
    }

    @Override
    public Optional<RunFailure.Packed> stop(boolean peaceful) {
        end(peaceful);
        host.tellCounts(true);
        return host.outpost()
                .flatMap(outpost -> outpost.attempt.session.halt().reason())
                .map(RunFailure::pack);
    }

    private synchronized void end(boolean peaceful) {
        Work joined = work;
        boolean first = !stopped;
        stopped = true;
        if (first && joined != null) {
            if (!peaceful) {
                joined.attempt().halt.raise(RunFailure.stopped());
            }
            joined.crew().stop(peaceful);
            host.leave();
        }
    }

    @Override
    public void leave() {
        leaving.countDown();
    }

    @Override
    public void arrived(int receiver, long frames) {
        work().shuffle().arrived(receiver, frames);
    }

    @Override
    public void deliver(byte[] message) {
        calls.deliver(message);
    }

    /** A task that has failed goes on taking frames, so that no sender is left waiting. */
    @Override
    public void receive(ByteBuffer frame) {
        try {
            work().shuffle().receive(frame, host.stationAt(address).orElseThrow());
        } catch (RuntimeException | Error thrown) {
            work().attempt().fail(thrown);
        }
    }

    @Override
    public void awaitLeave() throws InterruptedException {
        leaving.await();
    }

    @Override
    public void abandon() {
        RunFailure lost = RunFailure.lost("a task of the job was lost");
        calls.breakOff(lost);
        Optional.ofNullable(work).ifPresent(joined -> joined.attempt().fail(lost));
    }

    @Override
    public void close() {
        abandon();
        end(false);
        calls.close();
    }
}
