package io.stagecoach.stage.transform;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.ErrorOperation;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the field that names each row's operation. */
final class OperationField {
    private static final String CODE = "bad-operation";
    private static final String UNCHANGED = "identical";
    private static final int MAX_SHOWN = 40;

    private OperationField() {}

    /** Each row's operation; null for a row that is unchanged, and for one that names none, which is rejected. */
    static @Nullable Operation[] read(Batch batch, String field, Context context) {
        @Nullable Operation[] operations = new Operation[batch.size()];
        int index = batch.schema().indexOf(field);
        boolean mended = ErrorFields.areIn(batch.schema());
        if (index < 0) {
            for (int row = 0; row < operations.length; row++) {
                if (mended && hasPassed(batch.row(row))) {
                    operations[row] = ErrorOperation.of(batch.row(row));
                } else {
                    context.reject(batch.row(row), CODE, field, "the row has no field \"" + field + "\"");
                }
            }
            return operations;
        }
        Column column = batch.column(index);
        String name = batch.schema().field(index).name();
        boolean integers = column.type().kind() == Type.Kind.INTEGER;
        for (int row = 0; row < operations.length; row++) {
            if (integers && column.isPacked(row) && column.packed(row) >= 1 && column.packed(row) <= 4) {
                operations[row] = Operation.ofCode((int) column.packed(row));
                continue;
            }
            String word = column.get(row) instanceof String text
                    ? text
                    : batch.row(row).getString(name);
            String plain = word == null ? "" : word.strip().toLowerCase(Locale.ROOT);
            operations[row] = mended && plain.isEmpty() && hasPassed(batch.row(row))
                    ? ErrorOperation.of(batch.row(row))
                    : named(plain);
            if (operations[row] == null && !plain.equals(UNCHANGED)) {
                context.reject(
                        batch.row(row),
                        CODE,
                        name,
                        "field \"" + name + "\" holds " + shown(word)
                                + ", which is not insert, delete, update or upsert, or their code from 1 to 4");
            }
        }
        return operations;
    }

    /** Whether an error row was rejected further on, when its field had been read and dropped. */
    private static boolean hasPassed(Row errorRow) {
        return !CODE.equals(errorRow.getString("error_code"));
    }

    private static @Nullable Operation named(String word) {
        return switch (word) {
            case "1", "insert", "i", "c", "new" -> Operation.INSERT;
            case "2", "delete", "d", "deleted" -> Operation.DELETE;
            case "3", "update", "u", "changed" -> Operation.UPDATE;
            // Debezium's "r" is a row of a snapshot, which may be taken again.
            case "4", "upsert", "r" -> Operation.UPSERT;
            default -> word.matches("[1-4]\\.0+") ? named(word.substring(0, 1)) : null;
        };
    }

    private static String shown(@Nullable String word) {
        if (word == null) {
            return "no value";
        }
        return word.length() > MAX_SHOWN ? "a long text" : '"' + word + '"';
    }
}
