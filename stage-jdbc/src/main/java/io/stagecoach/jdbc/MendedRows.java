package io.stagecoach.jdbc;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has error rows that were stored, mended and read again do what they were first meant to. */
final class MendedRows {
    private static final String MESSAGE = "error_message";

    /** How a CSV file keeps the operation if it has no column for it. */
    private static final Pattern IN_MESSAGE = Pattern.compile('"' + ErrorFields.OPERATION + "\":\"(?!insert)");

    private MendedRows() {}

    static Batch withOperations(Batch batch) {
        if (!batch.onlyInserts()
                || (batch.schema().indexOf(MESSAGE) < 0 && batch.schema().indexOf(ErrorFields.OPERATION) < 0)) {
            return batch;
        }
        List<Operation> operations = new ArrayList<>();
        batch.forEach(row -> operations.add(operation(row)));
        return batch.withOperations(operations);
    }

    private static Operation operation(Row row) {
        String name = Objects.toString(row.getString(ErrorFields.OPERATION), "").strip();
        if (name.isEmpty()
                && !IN_MESSAGE
                        .matcher(Objects.toString(row.getString(MESSAGE), ""))
                        .find()) {
            return Operation.INSERT;
        }
        return Stream.of(Operation.values())
                .filter(operation -> operation.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new StageException(
                        "bad-operation",
                        "an error row that was a change (" + row.origin() + ") needs insert, update, delete or upsert"
                                + " in a field " + ErrorFields.OPERATION + ", or the stage an `operation`"));
    }
}
