package io.stagecoach.api;

import java.util.List;

/**
 * A stage that turns rows into other rows. Only {@link #process} has to be written; {@link Lifecycle} has the rules on
 * threads.
 *
 * <p>Each lane has an instance for each dataset, and sees only some of its rows. A processor that must see them all, or
 * that holds rows back, is a {@link StatefulProcessor}.
 */
public non-sealed interface Processor extends Lifecycle {
    /**
     * Adds to {@code out} whatever the batch becomes; a row that is neither added nor rejected is filtered out. Called
     * on a lane instance for each batch, in order. After a {@link RetryableException} the run starts again from its last
     * checkpoint with new instances.
     */
    void process(Batch batch, BatchMaker out) throws Exception;

    /**
     * The names of further outputs, which {@link BatchMaker#to} picks and a pipeline reads as {@code id.name}. Asked of
     * the run instance before anything else.
     */
    default List<String> outputs() {
        return List.of();
    }

    /**
     * The outputs, {@link BatchMaker#MAIN} or among {@link #outputs}, that some stage must read for a pipeline to be
     * valid, because their rows would otherwise be lost by mistake. Asked of the run instance.
     */
    default List<String> requiredOutputs() {
        return List.of();
    }

    /**
     * The schema of one output, given the inputs. Called on the run instance for each dataset and output, by
     * {@code check} too: it may connect, but changes nothing. A failure is reported as a fault in the pipeline.
     *
     * @param output {@link BatchMaker#MAIN} or one of {@link #outputs}
     */
    default Schema describe(Inputs inputs, String output) throws Exception {
        return Schema.UNKNOWN;
    }

    /** Called on a new lane instance before it gets any rows. Failures are treated as in {@link #process}. */
    default void open(Inputs inputs) throws Exception {}
}
