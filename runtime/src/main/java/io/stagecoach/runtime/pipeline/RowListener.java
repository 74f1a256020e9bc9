package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Row;

/**
 * Hears of one stage's rows. An exception from any method fails the run.
 *
 * <p>The thread that handles the rows makes the call, and waits for it. It holds the listener's monitor meanwhile, so
 * calls to one listener never overlap, even from several stages or runs. A call about a row is interrupted if the
 * run stops.
 */
public interface RowListener {
    /** What a listener of a single event does. */
    @FunctionalInterface
    interface Action {
        void accept(Row row) throws Exception;
    }

    /** A processor or target is about to get a row of its main input. */
    default void rowRead(Row row) throws Exception {}

    /**
     * The stage has passed a row on, or a target has taken one and can no longer reject it. Most targets settle that
     * only just before a commit.
     */
    default void rowWritten(Row row) throws Exception {}

    /**
     * As {@link #rowWritten(Row)}, which this calls for all but a source's events.
     *
     * @param output {@link BatchMaker#MAIN} or the name of another output
     */
    default void rowWrittenTo(String output, Row row) throws Exception {
        if (!output.equals(Port.EVENTS)) {
            rowWritten(row);
        }
    }

    /** The stage has rejected a row, which is given with its error fields. */
    default void errorRowWritten(Row row) throws Exception {}

    /** What the listener has heard of so far is committed. */
    default void committed() throws Exception {}

    /** After an outage the run goes back to its last commit, and the rows since then come again. */
    default void retrying() throws Exception {}

    static RowListener onRowRead(Action action) {
        return new RowListener() {
            @Override
            public void rowRead(Row row) throws Exception {
                action.accept(row);
            }
        };
    }

    static RowListener onRowWritten(Action action) {
        return new RowListener() {
            @Override
            public void rowWritten(Row row) throws Exception {
                action.accept(row);
            }
        };
    }

    static RowListener onErrorRowWritten(Action action) {
        return new RowListener() {
            @Override
            public void errorRowWritten(Row row) throws Exception {
                action.accept(row);
            }
        };
    }
}
