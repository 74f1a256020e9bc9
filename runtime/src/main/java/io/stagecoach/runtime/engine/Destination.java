package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Target;
import io.stagecoach.runtime.state.Ledger;
import java.util.function.BooleanSupplier;

/** A place that one writer writes to, and what is known of its commits. */
final class Destination {
    final Step step;

    /** Names the destination's checkpoints and journal. */
    final String key;

    /** Whether the target gave the place a name; if not, only its options say where it is. */
    final boolean named;

    Guarantee guarantee = Guarantee.AT_LEAST_ONCE;

    private final Load.Mode mode;

    Destination(Step step, String key, boolean named, Load.Mode mode) {
        this.step = step;
        this.key = key;
        this.named = named;
        this.mode = mode;
    }

    Load load(boolean resumed) {
        return new Load(step.dataset(), mode, step.errorRows, step.stage.session.pipelineKey(), key, resumed);
    }

    void askGuarantee() {
        guarantee = step.stage.ask(Target.class, target -> target.guarantee(load(false)));
    }

    /**
     * Runs a commit, and keeps the ledger true whatever becomes of it.
     *
     * @param reachedTarget tells, after a failure, whether the target had been told to commit
     */
    void commit(Ledger ledger, String runKey, Checkpoint checkpoint, Runnable commit, BooleanSupplier reachedTarget) {
        ledger.beforeCommit(runKey, key, guarantee, checkpoint);
        try {
            commit.run();
        } catch (RunFailure failure) {
            if (reachedTarget.getAsBoolean() && !(failure.getCause() instanceof StageException)) {
                throw failure.inDoubt();
            }
            ledger.settle(key, false);
            throw failure;
        }
        ledger.afterCommit(key, guarantee, checkpoint);
    }
}
