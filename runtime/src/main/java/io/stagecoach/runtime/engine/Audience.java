package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.pipeline.Port;
import io.stagecoach.runtime.pipeline.RowListener;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/** The listeners of one stage. A batch that none of them wants is not touched. */
final class Audience {
    private final RunStage stage;
    private final List<RowListener> listeners;
    private final boolean wantsReadRows;
    private final boolean wantsWrittenRows;
    private final Set<Thread> callers = new HashSet<>();

    private interface Call {
        void to(RowListener listener) throws Exception;
    }

    private interface RowCall {
        void to(RowListener listener, Row row) throws Exception;
    }

    Audience(RunStage stage, List<RowListener> listeners) {
        this.stage = stage;
        this.listeners = listeners;
        wantsReadRows = !listeners.isEmpty() && anyOverrides("rowRead");
        wantsWrittenRows = !listeners.isEmpty() && anyOverrides("rowWritten");
    }

    boolean isEmpty() {
        return listeners.isEmpty();
    }

    /** Whether any listener does something with written rows, which a target must then keep until they are settled. */
    boolean wantsWrittenRows() {
        return wantsWrittenRows;
    }

    private boolean anyOverrides(String nameStart) {
        return listeners.stream()
                .flatMap(listener -> Arrays.stream(listener.getClass().getMethods()))
                .anyMatch(method -> method.getName().startsWith(nameStart)
                        && !method.getDeclaringClass().equals(RowListener.class));
    }

    void read(Batch batch, Halt halt) {
        if (wantsReadRows) {
            tell(batch, halt, RowListener::rowRead);
        }
    }

    void emitted(String output, Batch batch, Halt halt) {
        if (output.equals(Port.ERRORS)) {
            tell(batch, halt, RowListener::errorRowWritten);
        } else if (wantsWrittenRows) {
            tell(batch, halt, (listener, row) -> listener.rowWrittenTo(output, row));
        }
    }

    void committed() {
        tell(RowListener::committed);
    }

    void retrying() {
        tell(RowListener::retrying);
    }

    /** Interrupts the threads that are in a listener. */
    synchronized void interrupt() {
        callers.forEach(Thread::interrupt);
    }

    private void tell(Batch batch, Halt halt, RowCall call) {
        tell(listener -> {
            for (Row row : batch) {
                halt.check();
                call.to(listener, row);
            }
        });
    }

    private void tell(Call call) {
        for (RowListener listener : listeners) {
            synchronized (listener) {
                enter();
                try {
                    call.to(listener);
                } catch (RunFailure failure) {
                    throw failure;
                } catch (Exception | AssertionError thrown) {
                    stage.session.halt().check();
                    // Wrapped, so that nothing a listener throws passes for an outage.
                    throw new RunFailure(
                            "listener-failed",
                            stage.id() + ": a listener threw " + thrown,
                            "",
                            new ExecutionException(thrown));
                } finally {
                    leave();
                }
            }
        }
    }

    private synchronized void enter() {
        callers.add(Thread.currentThread());
    }

    private synchronized void leave() {
        callers.remove(Thread.currentThread());
        Thread.interrupted();
    }
}
