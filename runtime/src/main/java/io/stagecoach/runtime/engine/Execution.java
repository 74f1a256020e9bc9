package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.state.Counts;
import io.stagecoach.runtime.state.Cut;
import io.stagecoach.runtime.state.PipelineState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a checked flow to its last commit and publishes it, trying again after each outage; on the run's thread. */
final class Execution {
    private final Session session;
    private final Flow flow;
    private final RunOptions options;
    private final Backoff backoff;
    private final Set<RunStage> begun = new LinkedHashSet<>();
    private volatile ErrorPolicy errors;
    private boolean started;
    private boolean committed;

    Execution(Session session, Flow flow, RunOptions options) {
        this.session = session;
        this.flow = flow;
        this.options = options;
        this.backoff = new Backoff(session);
        this.errors = new ErrorPolicy(session, flow);
    }

    List<Map<String, @Nullable Object>> firstErrorRows() {
        return errors.firstRows();
    }

    /** Whether recovery got as far as to know where the run stands. */
    boolean hasStarted() {
        return started;
    }

    /** Whether any of this run's rows are committed. */
    boolean hasCommitted() {
        return committed;
    }

    /** Whether a target that can't take rows back has been given any. */
    boolean mayHaveLeakedRows() {
        return flow.destinations().stream()
                .anyMatch(destination ->
                        destination.guarantee.compareTo(Guarantee.ATOMIC) < 0 && destination.step.stage.read.get() > 0);
    }

    /** Returns a remark for the report, or empty text. */
    String run() {
        String key = flow.destinations().isEmpty()
                ? session.pipelineKey()
                : flow.destinations().get(0).key;
        Environment environment = session.environment();
        session.commitsAsItGoes = flow.mode() != Load.Mode.ONCE;
        if (!environment.running().add(key)) {
            throw PipelineState.alreadyRunning();
        }
        try (PipelineState state = lock(key)) {
            if (options.restart() != RunOptions.Restart.AFRESH && state.ledger().hasFinished(options.runId())) {
                return "The run \"" + options.runId() + "\" had already finished, so nothing was done.";
            }
            return retrying(state);
        } catch (RuntimeException e) {
            begun.forEach(stage -> stage.runInstance().tidy("discard", Lifecycle::discard));
            throw e;
        } finally {
            environment.running().remove(key);
        }
    }

    private PipelineState lock(String key) {
        try {
            return PipelineState.lock(session.environment().stateFolder(), key);
        } catch (StageException e) {
            String advice = e.getCause() instanceof IOException
                    ? "Name another state folder with --state or STAGECOACH_STATE."
                    : "";
            throw new RunFailure(e.code(), String.valueOf(e.getMessage()), advice, e);
        }
    }

    private String retrying(PipelineState state) {
        Recovery recovery = new Recovery(session, flow, state, options);
        while (true) {
            try {
                Start start = recovery.recover();
                started = true;
                committed = start.ownCut().isPresent();
                Map<String, Counts> counts = start.ownCut().map(Cut::counts).orElse(Map.of());
                session.stages().forEach(stage -> stage.restore(counts.getOrDefault(stage.id(), Counts.NONE)));
                boolean inherited = start.complete() && begun.isEmpty();
                finish(state, start, start.complete() ? start.sequence() : attempt(state, start));
                if (!inherited) {
                    return "";
                }
                if (flow.mode() != Load.Mode.INCREMENTAL && start.runId().equals(options.runId())) {
                    return "An earlier run had already committed these rows, so none were read again.";
                }
                if (!options.runId().isEmpty() && start.runId().equals(options.runId())) {
                    return "The run \"" + options.runId() + "\" had already committed its rows.";
                }
            } catch (RunFailure failure) {
                if (!failure.isInDoubt()) {
                    session.halt().check();
                }
                if (!flow.canReplay() || session.halt().isRaised()) {
                    throw failure;
                }
                backoff.await(failure, session.halt());
            }
        }
    }

    private long attempt(PipelineState state, Start start) {
        if (start.ownCut().isPresent()) {
            session.log().log(
                    Level.INFO,
                    "resuming an unfinished run after the rows that it committed; --restart would read them again");
        }
        for (RunStage stage : session.stages()) {
            begun.add(stage);
            stage.tell(Lifecycle.class, Lifecycle::begin);
        }
        errors = new ErrorPolicy(session, flow);
        try (Attempt attempt =
                new Attempt(session, flow, start, errors, session.settings().batchSize())) {
            attempt.launch(options.follow(), state);
            return new Committer(attempt, state, errors, () -> {
                        committed = true;
                        backoff.reset();
                    })
                    .commitToEnd();
        } finally {
            if (!committed && !state.ledger().isActive(start.runKey())) {
                state.clearJournal();
            }
        }
    }

    /** "Finished" is recorded last, so that a run that dies before it is published again. */
    private void finish(PipelineState state, Start start, long sequence) {
        session.stages().forEach(stage -> stage.runInstance().insist(Lifecycle::publish));
        boolean continues =
                flow.mode() == Load.Mode.INCREMENTAL && !flow.destinations().isEmpty();
        state.ledger().finish(start.runId(), sequence, continues);
    }
}
