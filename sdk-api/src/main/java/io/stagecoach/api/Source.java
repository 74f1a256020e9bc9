package io.stagecoach.api;

import java.util.List;
import java.util.Map;

/** A stage that reads rows. Only {@link #produce} has to be written; {@link Lifecycle} has the rules on threads. */
public non-sealed interface Source extends Lifecycle {
    /**
     * Adds the rows that follow {@code offset} to {@code out}. Called on a lane instance, again and again, until it
     * calls {@link BatchMaker#noMoreData}; a followed run keeps calling an {@link #incremental} source after that.
     *
     * <p>If it throws, the rows of this call are dropped. After a {@link RetryableException} a new instance is opened
     * and called with an offset that was returned earlier.
     *
     * @param offset what the last call returned, in this run or an earlier one; at first {@link Offset#START}
     * @param batchSize how many rows to add at most. It is the same throughout a run, but may differ in one that resumes it
     * @return the offset after the last row added; or {@code offset} itself if reading can't be resumed from here, in
     *     which case nothing is committed until the offset changes or the split ends
     */
    Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception;

    /**
     * Names the tables that this source reads, with their schemas. Called first, on the run instance, by {@code check}
     * too: it may connect, but changes nothing. A failure is reported as a fault in the pipeline and is not retried.
     */
    default List<Dataset> describe() throws Exception {
        return List.of(Dataset.UNKNOWN);
    }

    /**
     * The names of datasets that must be read to their end before this one is begun, such as the tables that its foreign
     * keys point at. Only those that were described before it count. Asked of the run instance after {@link #begin}.
     */
    default List<String> prerequisites(Dataset dataset) {
        return List.of();
    }

    /**
     * Divides a dataset into parts that can be read at the same time. Called on the run instance after {@link #begin},
     * for each dataset. A resumed run keeps its plan, to which an {@link #incremental} source may add splits.
     * A followed run calls it again now and then, while lanes are reading, and starts on the splits whose names are new.
     */
    default List<Split> plan(Dataset dataset) throws Exception {
        return List.of(Split.WHOLE);
    }

    /**
     * Whether {@link #describe} would now name a dataset that it did not, as when a new table matches a pattern. A
     * followed run asks the run instance now and then, while lanes are reading. If so, it commits, and carries on with new
     * instances of every stage.
     */
    default boolean hasNewDatasets() throws Exception {
        return false;
    }

    /**
     * Shares what the lanes need from the run instance when they are in other processes of a cluster. Called on the run
     * instance once every dataset has been planned.
     *
     * @return how many of the cluster's tasks may read; with 1, all the splits are read in one process
     */
    default int spread() throws Exception {
        return Integer.MAX_VALUE;
    }

    /**
     * Called on an instance that stands in for the run instance in another process of a cluster, before lanes open there.
     * What it {@linkplain Context#share shares} reaches those lanes only. It is closed after them, and not called otherwise.
     */
    default void standIn() throws Exception {}

    /**
     * Called on a new lane instance before its first {@link #produce}. An instance reads one split. Failures are
     * treated as in {@code produce}.
     */
    default void open(Dataset dataset, Split split) throws Exception {}

    /**
     * Whether each run continues from the offsets that the last one reached, matched by split name, instead of starting
     * afresh. Asked of the run instance after {@link #describe}.
     */
    default boolean incremental() {
        return false;
    }

    /**
     * Whether a dataset's rows are upserts, so that reading them again repeats none. Asked of the run instance of an
     * {@link #incremental} source. If not, a run that finds rows in its target and no checkpoint stops to ask.
     */
    default boolean upserts(Dataset dataset) {
        return false;
    }

    /**
     * Whether the same rows can be read a second time; a pipe's can't. Asked of the run instance after
     * {@link #describe}. If not, the runtime spools them until they are committed, and an outage of the source itself
     * ends the run.
     */
    default boolean canReplay() {
        return true;
    }

    /**
     * Tells the run instance that every target has committed the split's rows up to {@code offset}, so that it can
     * acknowledge them. Lanes may be reading meanwhile. If it throws, the run fails and the commit stands.
     */
    default void committed(Dataset dataset, Split split, Offset offset) throws Exception {}

    /**
     * Throws if a split that a run has read to its end no longer holds the same rows. Called on the run instance,
     * after {@link #begin}, when that run resumes.
     */
    default void checkUnchanged(Dataset dataset, Split split) throws Exception {}

    /**
     * Returns the offset to carry on from when the user sets some of its values with {@code state set}, or throws a
     * {@link StageException} if they make no sense. Called on the run instance after {@link #begin}.
     *
     * @param values by name; a lone number or text has the empty name
     */
    default Offset changeOffset(Dataset dataset, Offset offset, Map<String, String> values) throws Exception {
        Offset changed = offset;
        for (Map.Entry<String, String> value : values.entrySet()) {
            if (!offset.isStart() && !offset.values().containsKey(value.getKey())) {
                throw new StageException(
                        "bad-offset", "its offset has no value \"" + value.getKey() + "\": it is " + offset.values());
            }
            changed = changed.with(value.getKey(), value.getValue());
        }
        return changed;
    }
}
