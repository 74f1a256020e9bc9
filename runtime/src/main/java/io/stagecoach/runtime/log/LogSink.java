package io.stagecoach.runtime.log;

import java.lang.System.Logger.Level;

/** Receives the messages of runs and their stages, with secrets masked. Any thread may call it. */
@FunctionalInterface
public interface LogSink {
    /** @param stage the id of the stage that speaks, or empty for the runtime itself */
    void log(Level level, String stage, String message);
}
