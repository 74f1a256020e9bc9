package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Split;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.state.Digest;
import io.stagecoach.runtime.state.SplitState;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Reads one split to its end, on a lane's thread. */
final class SplitReader {
    private static final Duration SHORTEST_IDLE = Duration.ofMillis(5);
    private static final Duration LONGEST_IDLE = Duration.ofMillis(500);

    private final Attempt attempt;
    private final Route route;
    private final Progress progress;
    private final Step step;
    private final int index;
    private final Split split;
    private final Backoff backoff;
    private final Pace pace;
    private Offset offset;
    private long rows;
    private long handingNanos;
    private boolean inside;
    private Duration idle = SHORTEST_IDLE;

    private SplitReader(Attempt attempt, Route route, Progress progress, int index) {
        this.attempt = attempt;
        this.route = route;
        this.progress = progress;
        this.step = progress.step;
        this.index = index;
        this.pace = route.paceOf(step);
        this.backoff = new Backoff(attempt.session);
        SplitState state = progress.split(index);
        this.split = state.split();
        this.offset = state.offset();
        this.rows = state.rows();
    }

    /** @param index the split's place, or {@link Lanes#NO_SPLIT} */
    static void read(Attempt attempt, Route route, Progress progress, int index) {
        if (index == Lanes.NO_SPLIT) {
            attempt.gate.enter();
            announceEnd(attempt, route, progress);
            attempt.gate.leave();
        } else {
            new SplitReader(attempt, route, progress, index).read();
        }
    }

    private void read() {
        while (true) {
            try (Producer source = attempt.tapes.open(attempt, progress, progress.split(index), this::handOn)) {
                boolean more = true;
                while (more) {
                    more = produce(source);
                }
                return;
            } catch (RunFailure failure) {
                attempt.halt.check();
                // While the offset covers every row that has left, only this split has to start again.
                if (inside || attempt.flow.pipes().contains(step.stage) || failure.isForWholeRun()) {
                    throw failure;
                }
                backoff.await(failure, attempt.halt);
            }
        }
    }

    /** Tells the steps after a source that it has no more data. The caller is inside the gate. */
    private static void announceEnd(Attempt attempt, Route route, Progress progress) {
        progress.takeEvent().ifPresent(event -> {
            route.startFrom(attempt.start.runKey() + progress.step.key() + event.row(0));
            route.emit(progress.step, Port.EVENTS, event);
        });
        if (!progress.followed) {
            route.end(progress.step);
        }
    }

    private boolean produce(Producer source) {
        long rowsBefore = rows;
        route.startFrom(Digest.of(attempt.start.runKey(), step.key(), split.name(), Long.toString(rows)));
        handingNanos = 0;
        Producer.Mark mark = source.produce(offset, pace.rows());
        pace.took(rows - rowsBefore, handingNanos);
        backoff.reset();
        boolean ended = mark.ended() || attempt.observer.hasSeenEnough(step);
        boolean moved = !mark.offset().equals(offset);
        offset = mark.offset();
        if (moved || (ended && (inside || !progress.split(index).done()))) {
            enter();
            if (progress.advance(index, new SplitState(split, offset, rows, ended))) {
                announceEnd(attempt, route, progress);
            }
            inside = false;
            attempt.gate.leave();
        }
        if (ended && !progress.followed) {
            return false;
        }
        if (rows > rowsBefore || (moved && !ended)) {
            idle = SHORTEST_IDLE;
        } else {
            attempt.halt.sleep(idle);
            idle = Collections.min(List.of(idle.multipliedBy(2), LONGEST_IDLE));
        }
        return true;
    }

    private void handOn(String output, Batch batch) {
        enter();
        step.stage.read.addAndGet(batch.size());
        long first = rows + 1;
        rows += batch.size();
        // Rejected rows are handed on apart from their neighbours, so their places are not known.
        String source = step.stage.id() + (split.name().isEmpty() ? "" : ", " + split.name());
        boolean unplaced = !output.equals(Port.ERRORS) && batch.row(0).origin().isEmpty();
        long start = System.nanoTime();
        route.emit(step, output, unplaced ? batch.withOrigin(source, first) : batch);
        handingNanos += System.nanoTime() - start;
    }

    private void enter() {
        if (!inside) {
            attempt.gate.enter();
            inside = true;
        }
    }
}
