package io.stagecoach.stage.file;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Keeps a delete from passing for a row that exists, once it is in a file. */
final class Operations {
    private static final String OPTION = "operationField";

    private Operations() {}

    /** The rows, with their operations in the field if one is named. */
    static Batch shown(Batch batch, Optional<String> field) {
        if (field.isPresent()) {
            return withField(batch, field.get());
        }
        if (!batch.onlyInserts() && batch.schema().indexOf(ErrorFields.OPERATION) < 0) {
            for (Row row : batch) {
                if (row.operation() == Operation.DELETE) {
                    throw new StageException(
                            "delete-unmarked",
                            "a row (" + row.origin() + ") is a delete, which would look like any other in the file."
                                    + " Name a field for the operation, as in `" + OPTION + ": op`.");
                }
            }
        }
        return batch;
    }

    private static Batch withField(Batch batch, String name) {
        if (batch.schema().indexOf(name) >= 0) {
            throw new StageException("field-taken", "the rows have a field \"" + name + "\" already").atOption(OPTION);
        }
        ColumnBuilder words = new ColumnBuilder(Type.TEXT, batch.size());
        batch.forEach(row -> words.add(row.operation().name().toLowerCase(Locale.ROOT)));
        return batch.withAdded(batch.schema().with(List.of(Field.of(name, Type.TEXT))), List.of(words.build()));
    }
}
