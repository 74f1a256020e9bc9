package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Spool;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.state.SplitState;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * A split that can be read only once. Its source has a thread of its own, which outlives an attempt, and what lanes take
 * from it is spooled until it is committed, so that the next attempt can be given it again. One lane plays it at a time.
 */
final class Tape implements AutoCloseable {
    private static final int READ_AHEAD = 4;

    /** A read of standard input can't be interrupted, so its thread may have to be left behind. */
    private static final long PATIENCE_MILLIS = 500;

    private final Step step;
    private final Halt halt = new Halt();
    private final BlockingQueue<Event> fresh = new ArrayBlockingQueue<>(READ_AHEAD);
    private final Deque<Reel> reels = new ArrayDeque<>();
    private final Thread reader;
    private long rows;
    private volatile long committedRows;
    private volatile boolean spooling = true;

    /** What the source did. */
    private sealed interface Event {}

    private record Rows(String output, Batch batch) implements Event {}

    private record Reached(Producer.Mark mark) implements Event {}

    /** Stands for rows that are in a spool. */
    private record Spooled(String output) implements Event {}

    /** The events since the split's first rows, so many of them. */
    private record Reel(long rowsBefore, Spool batches, List<Event> events) {}

    Tape(Step step, SplitState from, boolean followed) {
        this.step = step;
        this.rows = from.rows();
        this.reader = new Thread(() -> read(from, followed), "stagecoach-" + step.stage.id());
        reader.setDaemon(true);
        reader.start();
    }

    /** Whether the source is sound, and everything since the last commit can be played again. */
    boolean canReplay() {
        return spooling && !halt.isRaised();
    }

    /** Lets the split's first rows go, so many of them. Any thread may. */
    void release(long committed) {
        committedRows = committed;
    }

    /** Plays what follows the split's first {@code skipped} rows. */
    Producer play(long skipped, Halt laneHalt, BiConsumer<String, Batch> receiver) {
        Replayed replayed = new Replayed(skipped);
        return new Producer() {
            @Override
            public Mark produce(Offset offset, int rows) {
                while (true) {
                    Event event = replayed.next().orElseGet(() -> spool(take(laneHalt)));
                    if (event instanceof Reached reached) {
                        return reached.mark();
                    } else if (event instanceof Rows given) {
                        receiver.accept(given.output(), given.batch());
                    }
                }
            }

            @Override
            public void close() {}
        };
    }

    /** The events that had been spooled when playing began. */
    private final class Replayed {
        private final long skipped;
        private final Iterator<Reel> left = List.copyOf(reels).iterator();
        private Iterator<Event> events = Collections.emptyIterator();
        private Iterator<Batch> batches = Collections.emptyIterator();
        private long position;

        Replayed(long skipped) {
            this.skipped = skipped;
        }

        Optional<Event> next() {
            while (events.hasNext() || left.hasNext()) {
                if (!events.hasNext()) {
                    Reel reel = left.next();
                    events = List.copyOf(reel.events()).iterator();
                    batches = reel.batches().iterator();
                    position = reel.rowsBefore();
                }
                Event event = events.next();
                if (event instanceof Spooled spooled) {
                    Batch batch = batches.next();
                    position += batch.size();
                    if (position > skipped) {
                        return Optional.of(new Rows(spooled.output(), batch));
                    }
                } else if (position >= skipped) {
                    return Optional.of(event);
                }
            }
            return Optional.empty();
        }
    }

    private void read(SplitState from, boolean followed) {
        int batchSize = step.stage.session.settings().batchSize();
        try (Producer source = new SourceProducer(
                step, from.split(), halt, batchSize, (output, batch) -> give(new Rows(output, batch)))) {
            Producer.Mark mark = new Producer.Mark(from.offset(), false);
            while (followed || !mark.ended()) {
                mark = source.produce(mark.offset(), batchSize);
                give(new Reached(mark));
            }
        } catch (RuntimeException | Error thrown) {
            halt.raise(RunFailure.of(thrown));
        }
    }

    private void give(Event event) {
        for (boolean given = false; !given; ) {
            halt.check();
            try {
                given = fresh.offer(event, Halt.POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                halt.check();
            }
        }
    }

    private Event take(Halt laneHalt) {
        while (true) {
            laneHalt.check();
            if (fresh.isEmpty()) {
                halt.check();
            }
            try {
                Event event = fresh.poll(Halt.POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (event != null) {
                    return event;
                }
            } catch (InterruptedException e) {
                laneHalt.check();
            }
        }
    }

    private Event spool(Event event) {
        try {
            if (spooling) {
                append(event);
            }
        } catch (StageException e) {
            spooling = false;
            dropReels();
            step.stage.log.log(
                    Level.WARNING, "its rows can't be spooled, so an outage will end the run: " + e.getMessage());
        }
        return event;
    }

    private void append(Event event) {
        if (reels.isEmpty()
                || (event instanceof Rows && committedRows > reels.getLast().rowsBefore())) {
            reels.add(new Reel(rows, step.stage.newSpool(), new ArrayList<>()));
        }
        List<Event> events = reels.getLast().events();
        if (event instanceof Rows given) {
            reels.getLast().batches().add(given.batch());
            events.add(new Spooled(given.output()));
            rows += given.batch().size();
        } else if (!events.isEmpty() && events.get(events.size() - 1) instanceof Reached) {
            events.set(events.size() - 1, event);
        } else {
            events.add(event);
        }
        while (reels.size() > 1
                && reels.stream().skip(1).findFirst().orElseThrow().rowsBefore() <= committedRows) {
            reels.remove().batches().close();
        }
    }

    private void dropReels() {
        reels.forEach(reel -> reel.batches().close());
        reels.clear();
    }

    @Override
    public void close() {
        halt.raise(RunFailure.stopped());
        halt.cancelInstances();
        try {
            reader.join(PATIENCE_MILLIS);
        } catch (InterruptedException e) {
            // The run is ending anyway, and the thread writes nothing.
        }
        dropReels();
    }
}
