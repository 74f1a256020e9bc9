package io.stagecoach.api;

/**
 * Collects the rows that a source or processor emits. It is valid during the call that received it, on that thread. It
 * passes rows on by itself when it has a batch full, so a stage may add any number.
 */
public interface BatchMaker {
    /** The name of the output that every source and processor has. */
    String MAIN = "main";

    /** Starts a new row, an insert with no fields. */
    RowWriter add();

    /** Passes a row on with its fields and operation. Columns that are left alone are shared, not copied. */
    RowWriter add(Row row);

    /** Passes a whole batch on, after the rows added so far. This is the fastest way to emit. */
    void add(Batch batch);

    /** The maker of one of {@link Processor#outputs}, or of {@link #MAIN}. */
    BatchMaker to(String output);

    /** Says that a source's split has no rows after those of this call. */
    void noMoreData();
}
