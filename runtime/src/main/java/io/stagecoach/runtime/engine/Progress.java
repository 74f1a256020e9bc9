package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.state.SplitState;
import java.util.Optional;

/** How far one dataset has been read, as a lane sees it. Lanes change it only while they are inside the gate. */
abstract class Progress {
    final Step step;

    /** Whether its splits are polled again when they have no more data. */
    final boolean followed;

    Progress(Step step, boolean followed) {
        this.step = step;
        this.followed = followed;
    }

    abstract SplitState split(int index);

    /** Records a split's new state, and tells whether every split now has no more data. */
    abstract boolean advance(int index, SplitState state);

    /** The no-more-data event, with the rows of the run so far, unless it has been sent and no row has come since. */
    abstract Optional<Batch> takeEvent();
}
