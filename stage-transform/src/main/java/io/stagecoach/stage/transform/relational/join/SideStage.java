package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Schema;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.WholeInput;
import java.util.Optional;

/** What the stages with a side input do alike. */
abstract class SideStage implements JoiningProcessor {
    private static final String ADVICE = "Read all of it, without `incremental`.";

    @SuppressWarnings("NullAway.Init")
    Matching matching;

    @SuppressWarnings("NullAway.Init")
    private Inputs inputs;

    abstract Matching newMatching();

    /** Whether side rows that match none are output, which takes the whole main input to tell. */
    abstract boolean keepsSide();

    final void refuseParts(Inputs inputs) {
        WholeInput.refuseIf(inputs.sideIsIncremental(), Names.SIDE, ADVICE);
        WholeInput.refuseIf(inputs.mainIsIncremental() && keepsSide(), Names.MAIN, ADVICE);
    }

    /** Whether the stage can pass on updates and deletes of its main input. */
    boolean takesChanges() {
        return false;
    }

    /** The part of a side batch that the stage has use for. */
    Batch needed(Batch side) {
        return side;
    }

    /** The main input's fields as they were described, or else as they have been seen. */
    final Schema mainSchema() {
        return inputs.main().schema().isKnown() ? inputs.main().schema() : matching.mainSeen();
    }

    final Schema sideSchema() {
        return inputs.side().isKnown() ? inputs.side() : matching.sideSeen();
    }

    final Inputs inputs() {
        return inputs;
    }

    @Override
    public final void open(Inputs given) {
        inputs = given;
        matching = newMatching();
    }

    @Override
    public final void load(Batch side) {
        matching.load(needed(side));
    }

    @Override
    public final void process(Batch batch, BatchMaker out) {
        if (!takesChanges()) {
            WholeInput.requireRows(batch, Names.MAIN);
        }
        matching.process(batch, out);
    }

    @Override
    public void finish(BatchMaker out) {
        matching.finish(out);
    }

    @Override
    public final Optional<byte[]> saveState() {
        return waitsForEnd() ? Optional.empty() : Optional.of(new byte[0]);
    }

    @Override
    public final boolean reloadsSide() {
        return !keepsSide();
    }

    @Override
    public final boolean waitsForEnd() {
        return matching.waitsForEnd();
    }
}
