package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;

/** Guards a stage whose result is right only if it sees all the rows of a table, and not changes to them. */
public final class WholeInput {
    private WholeInput() {}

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

    /** @param advice what to do instead of running the stage on a part of the rows */
    public static void refuseIf(boolean incremental, String input, String advice) {
        if (incremental) {
            throw new StageException(
                    "incremental-refused",
                    input + " is incremental, so the stage would see only the rows that are new. " + advice);
        }
    }
}
