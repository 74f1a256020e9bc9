package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;
import java.util.Optional;

/** Guards a stage whose result is right only if it sees all the rows of a table, and not changes to them. */
public final class WholeInput {
    private static final byte[] FINISHED = {1};

    private final String advice;
    private boolean finished;
    private boolean continued;

    /** @param advice what to do instead of running the stage on a part of the rows */
    public WholeInput(String advice) {
        this.advice = advice;
    }

    /** Refuses updates and deletes. An upsert is a whole row. */
    public static void requireRows(Batch batch, String input) {
        for (int row = 0; !batch.onlyInserts() && row < batch.size(); row++) {
            Operation operation = batch.operation(row);
            if (operation == Operation.UPDATE || operation == Operation.DELETE) {
                throw new StageException(
                        "changes-refused",
                        input
                                + " holds updates or deletes, and this stage needs whole rows. Put it before the stage that"
                                + " sets the operations.");
            }
        }
    }

    /** Called before any work. An instance that finished and is given work again is in a later incremental run. */
    public void check() {
        if (continued) {
            throw new StageException(
                    "incremental-refused",
                    "this run continues an incremental one, so the stage might see only the rows that are new. "
                            + advice);
        }
    }

    public void finish() {
        check();
        finished = true;
    }

    public Optional<byte[]> saveState() {
        return finished || continued ? Optional.of(FINISHED.clone()) : Optional.empty();
    }

    public void restoreState() {
        continued = true;
    }
}
