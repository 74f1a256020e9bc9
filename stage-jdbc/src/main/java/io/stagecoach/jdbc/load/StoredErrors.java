package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.ErrorOperation;
import io.stagecoach.api.Operation;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.writing.Intake;
import java.util.ArrayList;
import java.util.List;

/** Lets error rows that are stored, mended and loaded again do what they were meant to. */
final class StoredErrors {
    private StoredErrors() {}

    /** The rows of an `errors` output, saying what the table would forget of them. */
    static Batch toStore(Batch errorRows, Table table) {
        // A column that fills itself and has no field is the table's own, such as the time of the error.
        List<String> columns = table.columns().stream()
                .filter(column -> column.filling() == TableColumn.Filling.NONE
                        || errorRows.schema().indexOf(column.name()) >= 0)
                .map(TableColumn::name)
                .toList();
        Batch marked = ErrorOperation.markPartial(errorRows, columns);
        return table.schema().indexOf(ErrorFields.OPERATION) < 0 && ErrorFields.areIn(table.schema())
                ? ErrorOperation.inMessage(marked)
                : marked;
    }

    /** Gives error rows that were read again the operations that they had. Other rows stay as they are. */
    static Batch asFirstMeant(Batch batch, Table table, Intake intake) {
        boolean mended = batch.schema().indexOf(ErrorFields.OPERATION) >= 0 || ErrorFields.areIn(batch.schema());
        // A table with their columns is there to store error rows.
        if (!mended || ErrorFields.areIn(table.schema())) {
            return batch;
        }
        if (intake.config().replace().isPresent()) {
            throw new StageException(
                            "replace-refused",
                            "the input holds error rows, which would take the place of the rows that loaded well into "
                                    + table.name() + ". Load them without `replace`.")
                    .atOption("replace");
        }
        if (!batch.onlyInserts() || !intake.tellsDeletesApart()) {
            return batch;
        }
        List<Operation> operations = new ArrayList<>();
        batch.forEach(row -> operations.add(ErrorOperation.of(row)));
        return ErrorOperation.rejoin(batch.withOperations(operations));
    }
}
