package io.stagecoach.runtime.engine;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Load;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.RunIds;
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
    private final Listeners listeners;
    private final Backoff backoff;
    private final Set<RunStage> begun = new LinkedHashSet<>();
    private volatile ErrorPolicy errors;
    private String runKey;
    private boolean started;
    private boolean committed;

    /** @param earlier the same run's execution, if its flow was outgrown */
    Execution(Session session, Flow flow, RunOptions options, Listeners listeners, @Nullable Execution earlier) {
        this.listeners = listeners;
        this.session = session;
        this.flow = flow;
        // The user's choice was about what the run found when it began.
        this.options = earlier == null
                ? options
                : earlier.committed
                        ? new RunOptions(options.follow(), options.runId(), RunOptions.Restart.WHEN_SAFE)
                        : earlier.options;
        this.runKey = earlier == null ? "" : earlier.runKey;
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

    /** Whether a target that can't take rows back has been given any. {@code discard} has none to take back. */
    boolean mayHaveLeakedRows() {
        return flow.promises().entrySet().stream()
                .anyMatch(target -> target.getValue().compareTo(Guarantee.ATOMIC) < 0
                        && target.getKey().read.get() > 0
                        && !target.getKey().node.type().descriptor().name().equals("discard"));
    }

    /** Returns a remark for the report, or empty text. */
    String run() {
        session.commitsAsItGoes = flow.mode() != Load.Mode.ONCE;
        try (PipelineState state = flow.lockState(session);
                Tapes tapes = new Tapes(session.settings().retryFor().isZero() ? Set.of() : flow.pipes())) {
            OtherAddresses.settle(flow, state, options);
            if (options.restart() != RunOptions.Restart.AFRESH && state.ledger().hasFinished(options.runId())) {
                return theRun() + " had already finished, so nothing was done.";
            }
            return retrying(state, tapes);
        } catch (RuntimeException e) {
            begun.forEach(stage -> stage.runInstance().tidy("discard", Lifecycle::discard));
            throw e;
        }
    }

    private String theRun() {
        return RunIds.isMadeUp(options.runId()) ? "The run" : "The run \"" + options.runId() + "\"";
    }

    private String retrying(PipelineState state, Tapes tapes) {
        Recovery recovery = new Recovery(session, flow, state, options, runKey);
        while (true) {
            try {
                Start start = recovery.recover();
                started = true;
                if (start.ownCut().isPresent()
                        && !start.complete()
                        && !start.runKey().equals(runKey)) {
                    session.log().log(
                            Level.INFO,
                            "resuming an unfinished run after the rows that it committed; --restart would read them again");
                }
                runKey = start.runKey();
                committed = start.ownCut().isPresent();
                session.stages().forEach(stage -> stage.restore(start.ownCut()));
                listeners.recovered(start);
                boolean inherited = start.complete() && begun.isEmpty();
                finish(state, start, start.complete() ? start.sequence() : attempt(state, recovery, start, tapes));
                if (!inherited) {
                    return "";
                }
                if (flow.mode() != Load.Mode.INCREMENTAL
                        && RunIds.given(start.runId()).equals(RunIds.given(options.runId()))) {
                    return "An earlier run had already committed these rows, so none were read again.";
                }
                if (!options.runId().isEmpty() && start.runId().equals(options.runId())) {
                    return theRun() + " had already committed its rows.";
                }
            } catch (RunFailure failure) {
                if (!failure.isInDoubt()) {
                    session.halt().check();
                }
                if (!tapes.canReplay() || session.halt().isRaised()) {
                    throw failure;
                }
                backoff.await(failure, session.halt());
            }
        }
    }

    private long attempt(PipelineState state, Recovery recovery, Start start, Tapes tapes) {

        for (RunStage stage : session.stages()) {
            begun.add(stage);
            stage.tell(Lifecycle.class, Lifecycle::begin);
        }
        start.ownCut().ifPresent(recovery::requireSameInput);
        errors = new ErrorPolicy(session, flow);
        try (Attempt attempt = new Attempt(
                session, flow, start, errors, tapes, session.settings().batchSize(), options.follow())) {
            Deployment deployment = session.deployment;
            attempt.launch(
                    deployment == null
                            ? new LocalCrew(attempt, Journals.in(state))
                            : new RemoteCrew(attempt, deployment, errors, Journals.in(state)));
            return new Committer(attempt, state, errors, listeners, () -> {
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
                flow.mode() == Load.Mode.INCREMENTAL && !flow.groups().isEmpty();
        state.ledger().finish(start.runId(), sequence, continues);
    }
}
