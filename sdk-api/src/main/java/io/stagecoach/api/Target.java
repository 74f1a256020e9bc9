package io.stagecoach.api;

import java.util.List;
import java.util.Optional;

/**
 * A stage that writes rows. Only {@link #write} has to be written; {@link Lifecycle} has the rules on threads.
 *
 * <p>The run instance is asked {@link #check}, {@link #destination} and {@link #guarantee}, then {@link #recover} and
 * {@code guarantee} again. Each destination then has one lane instance, its writer: {@link #open}, then any number of
 * {@link #write}, {@link #flush} and {@link #commit}, and {@link #abort} if the run fails.
 */
public non-sealed interface Target extends Lifecycle {
    /**
     * Writes a batch, in order, or keeps it until {@link #flush}. Called on the writer for each batch; batches may
     * differ in their fields. Give a row that can't be written to {@link Context#reject}. After any exception the writer
     * is aborted and closed; after a {@link RetryableException} a new one gets the rows since the last commit.
     */
    void write(Batch batch) throws Exception;

    /**
     * The schema of the rows that this target passes on, if it has a main output. Asked of the run instance after
     * {@link #check}, for each destination that takes a single dataset. Others have no such output.
     */
    default Optional<Schema> passesOn(Load load) throws Exception {
        return Optional.empty();
    }

    /** Called in place of {@link #write} on a writer that {@link #passesOn} rows. It adds them during this call. */
    default void writeAndPassOn(Batch batch, BatchMaker out) throws Exception {
        write(batch);
        out.add(batch);
    }

    /**
     * Called on the run instance before any source is described, by {@code check} too. It may start slow work that
     * {@link #check} needs, such as a login, on a thread of its own, and should not wait for it.
     */
    default void warmUp() throws Exception {}

    /**
     * Throws if the load can't work, as when a table is missing or a field has no column. Called on the run
     * instance, for each dataset, by {@code check} too: it may connect, but changes nothing. A failure is reported as a
     * fault in the pipeline and is not retried.
     */
    default void check(Load load) throws Exception {}

    /**
     * How many writers each destination gets. More than one make the run commit as it goes, and each has a
     * {@link Load#checkpointKey} of its own. None may ever wait for another, since all flush before any commits: refuse
     * such a load in {@link #check}. Asked of the run instance before anything else.
     */
    default int writers() {
        return 1;
    }

    /**
     * The fields by which rows are divided among several {@link #writers}: rows whose values are equal, as these types,
     * go to the same writer, in order. With none, whole batches are dealt out. Asked of the run instance after
     * {@link #check}.
     */
    default List<Field> divideBy(Load load) throws Exception {
        return List.of();
    }

    /**
     * Names the place where a dataset's rows go, without secrets. Datasets with the same destination share a writer,
     * and a checkpoint belongs to its destinations. Asked of the run instance after {@link #check}.
     *
     * @return the name; or nothing, for a writer for each dataset
     */
    default Optional<String> destination(Load load) throws Exception {
        return Optional.empty();
    }

    /**
     * Says how the {@link #destination} is reached, without secrets, if that can be spelled in several ways, as a URL
     * can; the destination's name then leaves it out. Asked of the run instance after {@link #check}.
     */
    default String address(Load load) throws Exception {
        return "";
    }

    /**
     * What this target promises for the load. Asked of the run instance after {@link #check}, to tell the user, and
     * after {@link #recover}, when the answer binds.
     */
    default Guarantee guarantee(Load load) throws Exception {
        return Guarantee.AT_LEAST_ONCE;
    }

    /**
     * Returns the checkpoint that was last committed under {@link Load#checkpointKey}, for a target that promises
     * {@link Guarantee#EXACTLY_ONCE}. Called on the run instance for each destination, before {@link #begin} and after
     * each outage. It must wait out a commit that a dead process left under way, and finish or undo one left half done.
     */
    default Optional<Checkpoint> recover(Load load) throws Exception {
        return Optional.empty();
    }

    /**
     * Returns the checkpoint as {@link #recover} would, but changes nothing and waits for no commit. Called on the run
     * instance by {@code check} and {@code state show}.
     */
    default Optional<Checkpoint> peekCheckpoint(Load load) throws Exception {
        return Optional.empty();
    }

    /**
     * Stores a checkpoint with no rows, for {@code state set} and {@code state reset}. Called on the run instance after
     * {@link #recover}. The state folder holds it as well, which is enough unless that folder is lost.
     */
    default void storeCheckpoint(Load load, Checkpoint checkpoint) throws Exception {}

    /**
     * Whether the destination is known to hold no rows although rows that are written to it should stay. Asked of the
     * run instance after {@link #recover}, when a run is about to resume or continue after rows were committed there;
     * if so, the run stops and asks the user.
     */
    default boolean isEmpty(Load load) throws Exception {
        return false;
    }

    /**
     * Whether the destination is known to hold rows that a read from the start might write a second time. Asked of the
     * run instance after {@link #recover}, when an incremental run has no checkpoint for it; if so, the run stops and
     * asks the user. A target that is kept from looking says why in a {@link StageException} with the code
     * {@code target-not-empty}, which the user can answer in the same ways.
     *
     * @param upserts whether the source says that its rows are upserts
     */
    default boolean wouldRepeatRows(Load load, boolean upserts) throws Exception {
        return false;
    }

    /**
     * Text that changes when the destination is dropped and made again, such as a table's object id. Asked of the writer
     * after a {@link #flush}, until it answers, for the checkpoint; and of the run instance after {@link #recover}. If
     * the two differ, the run stops and asks the user.
     */
    default Optional<String> identity(Load load) throws Exception {
        return Optional.empty();
    }

    /**
     * Whether a run starts by preparing the destination, as by emptying it, which a resumed run does not do again. Such
     * a run resumes only under the run id that it had. Asked of the run instance after {@link #check}.
     */
    default boolean prepares(Load load) throws Exception {
        return false;
    }

    /** Called on a new writer before anything else, even if no rows follow. Failures are treated as in {@link #write}. */
    default void open(Load load) throws Exception {}

    /**
     * Sends on whatever {@link #write} kept, and rejects the rows that are refused; afterwards none of them may be.
     * Called on the writer before each commit, and more rows may follow before that commit. Failures are treated as in
     * {@code write}.
     */
    default void flush() throws Exception {}

    /**
     * Makes the flushed rows durable and visible; a target that promises {@link Guarantee#EXACTLY_ONCE} stores the
     * checkpoint with them, atomically. Called on the writer once every target has flushed.
     *
     * <p>A {@link StageException} says that nothing was committed. Any other exception, a {@link RetryableException}
     * included, leaves the commit in doubt, which {@link #recover} settles.
     */
    default void commit(Checkpoint checkpoint) throws Exception {}

    /**
     * Undoes what was written since the last commit. Called on the writer, before {@link #close}, when the run fails, is
     * stopped or meets an outage. An exception is logged.
     */
    default void abort() throws Exception {}
}
