package io.stagecoach.api;

/**
 * A stateful processor whose rows a cluster may divide by key among several instances, its parts. A part gets the rows
 * that each lane read in their order, and may get none. A local run never divides.
 */
public interface DividingProcessor extends StatefulProcessor {
    /** Whether the parts together give the same rows as one instance. Asked of the run instance after {@link #describe}. */
    boolean canDivide(Inputs inputs) throws Exception;

    /**
     * The same rows with only the fields that a part needs, so that no others travel. {@link #divide} and the parts
     * get the result. A row that a part may reject should stay whole, for its error row. Called on the instance that
     * divides.
     *
     * @param side whether the batch is of a {@link JoiningProcessor}'s side input
     */
    default Batch narrow(Batch batch, boolean side) throws Exception {
        return batch;
    }

    /**
     * Says where each row goes. Keys that this stage takes for equal must get the same part, in every process and on
     * both inputs. Called on an instance that has been opened for nothing else.
     *
     * @param side whether the batch is of a {@link JoiningProcessor}'s side input
     * @param parts at most 256
     * @return for each row the number of its part, as an unsigned byte
     */
    byte[] divide(Batch batch, boolean side, int parts) throws Exception;

    /**
     * Whether the parts' main output must pass through one more instance, which puts it in order. Otherwise it is
     * passed on as it comes. Asked of the run instance.
     */
    default boolean combines() {
        return false;
    }

    /** Called after {@link #open} on an instance that is one of the parts whose output is combined. */
    default void openPart() throws Exception {}

    /** Takes the next batch of one part's main output. Called on an instance that has been opened for nothing else. */
    default void combine(int part, Batch batch, BatchMaker out) throws Exception {
        out.add(batch);
    }

    /** Adds the rows that {@link #combine} held back. Called on the same instance once, after every part has finished. */
    default void finishCombining(BatchMaker out) throws Exception {}
}
