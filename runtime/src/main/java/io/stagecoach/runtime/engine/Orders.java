package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.WriterState;
import java.util.List;
import java.util.Optional;

/** What a task of a cluster is asked, through {@link Calls}. Most of it is the task's share of a {@link Crew}'s work. */
interface Orders {
    /** Takes the task's place. Every task has done so before any is started. */
    boolean join(Placement placement, Optional<RunCopy> copy);

    boolean start();

    void startLane(int lane);

    /** Returns the offsets that the run has not heard of. */
    List<Reports.Reading> pause();

    void resume();

    Optional<ProcessorState> snapshot(boolean last);

    WriterState prepare();

    Optional<Refusal> commit(Checkpoint checkpoint);

    void giveUpCommit();

    /** Returns why the run must not be tried again, if anything says so. */
    Optional<RunFailure.Packed> stop(boolean peaceful);

    void leave();

    /** From the task at that address: so many of this one's frames are in its inbox. */
    void arrived(int address, long frames);

    /** A commit's failure, and whether the target had been told to commit. */
    record Refusal(RunFailure.Packed failure, boolean committing) {}
}
