package io.stagecoach.runtime.engine;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.log.PrintedLines;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Set;

/**
 * What the runs of one runtime share.
 *
 * @param threshold the least important messages that are logged
 * @param running the parts of the state folder that runs hold now
 */
public record Environment(
        Catalog catalog,
        Path stateFolder,
        LogSink log,
        Level threshold,
        PrintedLines printed,
        InputStream standardInput,
        OutputStream standardOutput,
        MemoryBudget memory,
        Interceptor interceptor,
        Set<String> running,
        ActiveRuns runs) {
    /** For one of many runs, with libraries and a log of its own and a share of the memory. */
    public Environment forGuest(Catalog libraries, LogSink ownLog) {
        return new Environment(
                libraries,
                stateFolder,
                ownLog,
                threshold,
                printed,
                standardInput,
                standardOutput,
                memory.share(),
                interceptor,
                running,
                runs);
    }
}
