package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.cluster.Host;
import io.stagecoach.runtime.state.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One task's ways to the stations after it: over the cluster's wires, or straight to those of the same process. */
final class Shuffle {
    private static final byte ROWS = 1;
    private static final byte END = 2;

    /** Asks the receiver to say when it has got this far. */
    private static final byte FENCE = 3;

    final Placement.Spot spot;

    private final WorkerHost host;
    private final Attempt attempt;
    private final Placement placement;
    private final int address;
    private final Host.Wires wires;
    private final Calls calls;
    private final Map<Step, Integer> places;
    private final Map<Integer, Way> ways = new ConcurrentHashMap<>();
    private final Queue<ByteSink> spareFrames = new ConcurrentLinkedQueue<>();

    /** Connects the attempt to every station. */
    Shuffle(WorkerHost host, Attempt attempt, Placement placement, int address, Host.Wires wires, Calls calls) {
        this.host = host;
        this.attempt = attempt;
        this.placement = placement;
        this.address = address;
        this.wires = wires;
        this.calls = calls;
        this.spot = placement.at(address);
        this.places = attempt.flow.placesOfSteps();
        for (int station = 0; station < attempt.flow.stations().size(); station++) {
            List<Inlet> inlets =
                    placement.partsOf(station).stream().map(this::inletAt).toList();
            attempt.flow.stations().get(station).forEach(step -> attempt.connect(step, inlets));
        }
    }

    Inlet inletAt(int receiver) {
        return ways.computeIfAbsent(receiver, Way::new);
    }

    /** Returns when all that this task has handed over is in the stations' inboxes, and the run knows its counts. */
    void settle() {
        Map<Way, Long> awaited = new HashMap<>();
        ways.values().forEach(way -> awaited.put(way, way.fence()));
        host.tellCounts(false);
        synchronized (this) {
            while (awaited.entrySet().stream().anyMatch(way -> way.getKey().arrived < way.getValue())) {
                attempt.halt.await(this);
            }
        }
    }

    synchronized void arrived(int receiver, long frames) {
        Way way = requireNonNull(ways.get(receiver));
        way.arrived = Math.max(way.arrived, frames);
        notifyAll();
    }

    void receive(ByteBuffer frame, Inlet station) {
        attempt.halt.check();
        byte kind = frame.get();
        if (kind == FENCE) {
            calls.to(frame.getInt(), Orders.class, () -> {}).arrived(address, frame.getLong());
            return;
        }
        boolean side = frame.get() != 0;
        if (kind == END) {
            station.end(side);
        } else {
            station.accept(attempt.flow.steps().get(frame.getInt()), format().read(frame), side);
        }
    }

    private WireFormat format() {
        return host.outpost().orElseThrow().format;
    }

    private final class Way implements Inlet {
        private final int receiver;
        private final AtomicLong sent = new AtomicLong();
        private volatile long arrived;

        Way(int receiver) {
            this.receiver = receiver;
        }

        @Override
        public void accept(Step step, Batch batch, boolean side) {
            host.stationAt(receiver).ifPresentOrElse(station -> station.accept(step, batch, side), () -> {
                send(ROWS, frame -> {
                    frame.putByte(side ? 1 : 0);
                    frame.putInt(requireNonNull(places.get(step)));
                    format().write(batch, frame);
                });
                sent.incrementAndGet();
            });
        }

        /**
         * A stage that finishes may ask how many rows were rejected. And the error rows of a part go past its combiner,
         * which ends the stations that take them.
         */
        @Override
        public void end(boolean side) {
            if (placement.at(receiver).part() == Placement.COMBINER) {
                settle();
            }
            host.tellCounts(false);
            host.stationAt(receiver).ifPresentOrElse(station -> station.end(side), () -> {
                send(END, frame -> frame.putByte(side ? 1 : 0));
                sent.incrementAndGet();
            });
        }

        /** Returns how many frames must have arrived. */
        long fence() {
            long frames = sent.get();
            if (frames > arrived) {
                send(FENCE, frame -> {
                    frame.putInt(address);
                    frame.putLong(frames);
                });
            }
            return frames;
        }

        private void send(byte kind, Consumer<ByteSink> body) {
            ByteSink frame = Objects.requireNonNullElseGet(spareFrames.poll(), () -> new ByteSink(1 << 10));
            frame.putByte(kind);
            body.accept(frame);
            try {
                wires.send(receiver, frame.written());
            } catch (IOException e) {
                throw RunFailure.lost("rows can't be sent to another task: " + e.getMessage());
            }
            frame.clear();
            spareFrames.add(frame);
        }
    }
}
