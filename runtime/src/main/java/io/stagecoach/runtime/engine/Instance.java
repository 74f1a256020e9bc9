package io.stagecoach.runtime.engine;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.runtime.log.PrintedLines;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One object of a stage's class. Every call to it goes through here, into its sandbox, and fails as a RunFailure. */
final class Instance<T extends Lifecycle> implements AutoCloseable {
    /** A call with an answer. */
    interface Question<T, R> {
        R ask(T stage) throws Exception;
    }

    /** A call without one. */
    interface Action<T> {
        void run(T stage) throws Exception;
    }

    private final RunStage stage;
    private final Halt halt;
    private final StageContext context;
    private final T object;
    private final BooleanSupplier cancelled;
    private @Nullable Thread caller;
    private boolean endingNow;

    /** @param outputs where a lane instance's rows and rejects go; null for the run instance */
    Instance(RunStage stage, Class<T> kind, Halt halt, @Nullable Outputs outputs) {
        this.stage = stage;
        this.halt = halt;
        this.cancelled = halt::isRaised;
        StageContext given = new StageContext(stage, halt, outputs);
        this.context = given;
        Lifecycle made = sandboxed(stage, () -> stage.create(given));
        this.object = kind.cast(stage.session.environment().interceptor().intercept(stage.id(), made));
        halt.watch(this);
    }

    /** Makes a call that cancelling interrupts, unless the run is already stopping. */
    <R> R ask(Question<? super T, R> question) {
        stage.session.supervisor.beforeCall(cancelled);
        setCaller(Thread.currentThread());
        try {
            halt.check();
            return sandboxed(stage, () -> {
                R answer = question.ask(object);
                return Objects.requireNonNull(answer, "a method of the stage returned null");
            });
        } catch (RunFailure failure) {
            // A cancelled stage fails in its own way, which is not the reason.
            halt.check();
            throw failure;
        } finally {
            setCaller(null);
            Thread.interrupted();
        }
    }

    void tell(Action<? super T> action) {
        ask(it -> {
            action.run(it);
            return true;
        });
    }

    /** Makes a call that is never interrupted, even if the run is stopping. */
    void insist(Action<? super T> action) {
        sandboxed(stage, () -> {
            action.run(object);
            return true;
        });
    }

    /** Makes a call that tidies up: it is not cancelled, and its failure is only logged. */
    void tidy(String method, Action<? super T> action) {
        synchronized (this) {
            endingNow = true;
        }
        quietly(method, action);
    }

    /** Asks the stage, from another thread, to end the call that it is in. */
    void cancel() {
        synchronized (this) {
            if (endingNow) {
                return;
            }
        }
        quietly("cancel", Lifecycle::cancel);
        synchronized (this) {
            if (caller != null) {
                caller.interrupt();
            }
        }
    }

    @Override
    public void close() {
        halt.forget(this);
        tidy("close", Lifecycle::close);
        context.release();
    }

    private synchronized void setCaller(@Nullable Thread thread) {
        caller = thread;
    }

    private void quietly(String method, Action<? super T> action) {
        try {
            insist(action);
        } catch (RunFailure failure) {
            stage.log.log(Level.WARNING, method + " failed", failure.getCause());
        }
    }

    private static <R> R sandboxed(RunStage stage, Callable<R> code) {
        PrintedLines printed = stage.session.environment().printed();
        System.Logger speaker = printed.speakAs(stage.log);
        try {
            return stage.enter(code);
        } catch (Throwable thrown) {
            throw RunFailure.of(stage.id(), stage.sandbox.loaderName(), thrown);
        } finally {
            printed.speakAs(speaker);
        }
    }
}
