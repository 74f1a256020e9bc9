package io.stagecoach.runtime.engine;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.runtime.state.ProcessorState;
import io.stagecoach.runtime.state.WriterState;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The lanes and stations of an attempt, as the run's thread commands them: in this process, or on a cluster. */
interface Crew {
    /** Starts the stations, once the splits are planned. */
    void start(Lanes lanes);

    /** At how many places splits are read. Each has one lane, and one more for each followed split. */
    int places();

    boolean mayRead(int place, Step source);

    /** Starts a lane, which asks {@link Lanes#next} for its work. */
    void startLane(int lane, int place);

    /** Whether every station's inputs have ended and been passed on. */
    boolean isDrained();

    /** Has the lanes wait at their offsets, with their rows in the stations; false if none has moved since last time. */
    boolean pause();

    void resume();

    /** A processor's state, once it has passed on what it was given; nothing if it holds rows that this would lose. */
    Optional<ProcessorState> snapshot(Step processor, boolean last);

    /** Flushes the writers of some groups, all at once, and returns what the checkpoint is to hold for each. */
    List<WriterState> prepare(List<WriterGroup> groups);

    /** @param givingUp whether to cancel what the target is doing; asked now and then */
    void commit(WriterGroup group, Checkpoint checkpoint, BooleanSupplier givingUp);

    /** Whether the group's target may have been told to commit, and has not said that it did. */
    boolean isCommitting(WriterGroup group);

    /** Ends the work. Unless it is peaceful, the attempt's halt has been raised. */
    void stop(boolean peaceful);
}
