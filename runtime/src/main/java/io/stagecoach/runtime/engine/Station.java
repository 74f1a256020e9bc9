package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A thread that runs one step, or a group of writers, and takes its work from an inbox, in order. */
abstract sealed class Station implements Inlet permits StatefulStation, Combiner, Writer {
    final Attempt attempt;
    final List<Step> steps;
    final Route route;

    private final Inbox inbox;
    private final Backlog backlog;
    private int openMainInputs;
    private int openSideInputs;
    private boolean dismissed;
    private volatile boolean drained;
    private volatile boolean gone;

    Station(Attempt attempt, List<Step> steps) {
        this.attempt = attempt;
        this.steps = steps;
        this.route = new Route(attempt);
        this.inbox = new Inbox(attempt.halt);
        this.backlog = new Backlog(attempt.halt);
    }

    /** Makes and opens the instance. */
    abstract void open();

    abstract void handle(Step step, Batch batch, boolean side);

    /** Called when the last batch of the side input has been handled. */
    void sideEnded() {}

    /** Called when the last batch of all has been handled. */
    abstract void finish();

    /** Tells the stations after this one that no rows will follow. */
    void passEnd() {
        steps.forEach(route::end);
    }

    /** Closes the instance, if it was made. */
    abstract void close();

    /** Counts one more step that will {@link #end} an input. Called before any thread starts. */
    final void expect(boolean side) {
        if (side) {
            openSideInputs++;
        } else {
            openMainInputs++;
        }
    }

    @Override
    public final void accept(Step step, Batch batch, boolean side) {
        Runnable work = () -> handle(step, batch, side);
        if (attempt.paced && step.kind == Step.Kind.STATEFUL && !side) {
            inbox.put(backlog.add(batch.size(), work), batch);
            backlog.awaitShort();
        } else {
            inbox.put(work, batch);
        }
    }

    @Override
    public final void end(boolean side) {
        inbox.put(() -> {
            if (!side) {
                openMainInputs--;
            } else if (--openSideInputs == 0) {
                sideEnded();
            }
            if (openMainInputs + openSideInputs == 0) {
                finish();
                passEnd();
                drained = true;
                attempt.wake();
            }
        });
    }

    /** Has the station's thread do some work once it has done what it was given before. */
    final <T> CompletableFuture<T> ask(Supplier<T> work) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        inbox.put(() -> answer.complete(work.get()));
        return answer;
    }

    final void dismiss() {
        inbox.put(() -> dismissed = true);
    }

    final boolean isLoadingSide() {
        return openSideInputs > 0;
    }

    /** Whether every input has ended and been passed on. */
    final boolean isDrained() {
        return drained;
    }

    /** Whether the thread takes no more work. */
    final boolean isGone() {
        return gone;
    }

    /** The body of the station's thread. */
    final void work() {
        try {
            open();
            while (!dismissed) {
                inbox.take().run();
            }
        } catch (RuntimeException | Error thrown) {
            attempt.fail(thrown);
        } finally {
            gone = true;
            close();
            route.close();
        }
    }
}
