package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.runtime.state.SplitState;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the run is told and asked by the tasks of a cluster, through {@link Calls}. */
interface Reports {
    /** A lane's next split. */
    Optional<Reading> next(int lane);

    /** Tells whether every split of the dataset now has no more data. */
    boolean advance(Reading reading);

    Optional<Batch> takeEvent(int source);

    /** A lane has moved since the last pause. */
    void moved();

    /** The task's station has passed on its last rows. */
    void drained();

    void failed(RunFailure.Packed failure);

    /** Adds what a process has counted since it last called. */
    boolean count(Map<String, Tally.Gain> gains, List<Map<String, String>> errorRows);

    long rejectedFromInput(String stage);

    void log(Level level, String stage, String message);

    void journal(long sequence, String group, String writer, Batch batch);

    /** Returns when the group's rows are in its journal, and on disk if that is asked. */
    boolean awaitJournal(long sequence, String group, boolean durable);

    void closeJournal(String group);

    /** @param state nothing for {@link Lanes#NO_SPLIT} */
    record Reading(int source, int split, Optional<SplitState> state) {}
}
