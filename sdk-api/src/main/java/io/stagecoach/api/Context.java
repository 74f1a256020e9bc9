package io.stagecoach.api;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The runtime, as one instance of a stage sees it. Ask for it in the constructor. {@link #reject} and {@link #newSpool}
 * are for the instance's own thread; any thread may call the rest.
 */
public interface Context {
    /** What earlier runs of the pipeline have left. */
    enum History {
        /** There is no checkpoint. */
        NONE,
        /** The run carries on from a checkpoint. */
        KEPT,
        /** The user wants everything read again, by {@code --restart} or {@code state reset}. */
        FORGOTTEN
    }

    /** The stage's id in the pipeline. */
    String stageId();

    /**
     * Sends a row to the stage's {@code errors} output. Call it while producing, processing, writing or flushing. If
     * nothing reads that output, or the error limit is passed, the run fails. A source makes the row with
     * {@link Row#of}.
     *
     * @param code a stable name for this kind of fault, such as {@code too-long}
     * @param field the field at fault, if it is one field
     * @param message the cause, in the user's terms
     */
    void reject(Row row, String code, @Nullable String field, String message);

    /**
     * Whether a stage reads this one's {@code errors} output. If none does, the first rejected row ends the run, so a
     * target need not keep rows to send again. Known to lane instances.
     */
    boolean errorsAreRead();

    /**
     * How many rows this stage, and those that lead to its main input, have rejected so far. Rows of an {@code errors}
     * output that also leads there don't count. A stage that draws conclusions from a row's absence should ask.
     */
    long rejectedFromInput();

    /**
     * Guards against a misspelt name where the input's schema is unknown. Call it with each schema that batches come
     * in. While none of them, in any lane, has had the field, the run commits nothing; at its end, or at once if it is
     * followed, it fails.
     *
     * @param option the option that names the field
     */
    void expectField(String field, String option, Schema seen);

    /**
     * Fails the run, from another thread, for an instance that is stuck in a call that nothing can end. Its own thread
     * is left behind.
     */
    void abandon(String code, String message);

    /** A logger whose lines are tagged with the stage and have secrets masked. */
    System.Logger logger();

    /** Adds to a named counter, which the report shows beside the stage's rows. */
    void count(String name, long amount);

    /** Tells how many rows a source expects to read in all, for the estimate of time left. */
    void expectRows(long rows);

    /** Converts between types, in the pipeline's time zone. */
    Conversion conversion();

    /** How many splits are read at a time. */
    int parallelism();

    /** Whether this is a {@code check} or a {@code preview}, in which a stage must change nothing outside. */
    boolean isPreview();

    /**
     * Whether the run commits before its end, so that it pays a source to read in an order that it can resume along.
     * Known from {@link Lifecycle#begin} on.
     */
    boolean commitsAsItGoes();

    /** Tells a source that can also start from a mark in its own server whether to. Known from {@link Lifecycle#begin} on. */
    History history();

    /** Whether the run is stopping. A long loop should look. */
    boolean isCancelled();

    /** Hands a value from the run instance to the lane instances of this run. It is not kept in checkpoints. */
    void share(String name, String value);

    /** A value that the run instance has shared. */
    Optional<String> shared(String name);

    /**
     * Takes memory for rows that the stage keeps, from one budget for the whole process. What an instance has not
     * released is released when it closes.
     *
     * @return false if the budget is spent, in which case the stage should spool
     */
    boolean reserveMemory(long bytes);

    /** Gives back memory that {@link #reserveMemory} granted. */
    void releaseMemory(long bytes);

    /** A new, empty spool, which is deleted when the instance closes at the latest. */
    Spool newSpool();

    /** A private folder, shared by the stage's instances and deleted when the run ends. */
    Path scratchFolder();

    /** A private folder that outlives the run, for what a target needs to recover. A preview only reads it, and may find it missing. */
    Path stateFolder();

    /** The process's standard input. Do not close it. */
    InputStream standardInput();

    /** The process's standard output, for data; {@code System.out} goes to the log. Do not close it. */
    OutputStream standardOutput();

    /**
     * A class loader for each jar or folder in the installation's {@code drivers/}, by name and in order of name. Their
     * code runs with this library's permissions.
     */
    Map<String, ClassLoader> drivers();
}
