package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Table;
import java.util.ArrayList;
import java.util.List;

/** Has error rows that were stored, mended and read again do what they were first meant to, and nothing else. */
record MendedRows(JdbcTarget.Config config, Table table) {
    Batch withOperations(Batch batch) {
        boolean mended = batch.schema().indexOf(ErrorFields.OPERATION) >= 0 || ErrorFields.areIn(batch.schema());
        // A table with their columns is there to store error rows.
        if (!mended || ErrorFields.areIn(table.schema())) {
            return batch;
        }
        if (config.replace().isPresent()) {
            throw new StageException(
                            "replace-refused",
                            "the input holds error rows, which would take the place of the rows that loaded well into "
                                    + table.name() + ". Load them without `replace`.")
                    .atOption("replace");
        }
        if (config.operation().isPresent()) {
            batch.forEach(row -> requireNoDelete(row, config.operation().get()));
            return batch;
        }
        if (!batch.onlyInserts()) {
            return batch;
        }
        List<Operation> operations = new ArrayList<>();
        batch.forEach(row -> operations.add(ErrorFields.operation(row)));
        return batch.withOperations(operations);
    }

    private static void requireNoDelete(Row row, Operation fixed) {
        if ((fixed == Operation.UPDATE || fixed == Operation.UPSERT)
                && ErrorFields.operation(row) == Operation.DELETE) {
            throw new StageException(
                            "bad-operation",
                            "an error row (" + row.origin() + ") was a delete, which `operation: " + Intake.word(fixed)
                                    + "` would write to the table. Leave `operation` out, and each does what it was meant to.")
                    .atOption("operation");
        }
    }
}
