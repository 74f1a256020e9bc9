package io.stagecoach.stage.transform;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the updates of one batch that change a row's key into a delete of the old key and an insert of the new. */
final class KeyChanges {
    private final Batch batch;
    private final Context context;
    private final List<Part> parts = new ArrayList<>();
    private final BitSet keyOrBefore = new BitSet();
    private final Map<Integer, Fault> unconverted = new HashMap<>();

    /** One field of the key. Both columns have its type; {@code now} is null if the batch lacks the field. */
    private record Part(Field field, @Nullable Column now, Column before) {
        boolean changes(int row) {
            if (now == null || now.isAbsent(row) || before.isNull(row)) {
                return false;
            }
            Object old = before.get(row);
            Object current = now.get(row);
            if (old instanceof BigDecimal one && current instanceof BigDecimal other) {
                return one.compareTo(other) != 0;
            }
            return !Objects.deepEquals(old, current);
        }

        /** The column that holds this field's value for a row with the given operation. */
        Column columnFor(int row, Operation operation) {
            return now == null || (!before.isNull(row) && (operation == Operation.DELETE || now.isAbsent(row)))
                    ? before
                    : now;
        }
    }

    private record Fault(String code, String field, String message) {}

    /** @param keyBefore for each field of the key, the field that holds its old value */
    KeyChanges(Batch batch, Map<String, String> keyBefore, Context context) {
        this.batch = batch;
        this.context = context;
        keyBefore.forEach(this::addPart);
    }

    private void addPart(String key, String before) {
        int keyIndex = batch.schema().indexOf(key);
        int beforeIndex = batch.schema().indexOf(before);
        if (beforeIndex < 0) {
            return;
        }
        keyOrBefore.set(beforeIndex);
        Column old = batch.column(beforeIndex);
        if (keyIndex < 0) {
            parts.add(new Part(Field.of(key, old.type()), null, old));
            return;
        }
        keyOrBefore.set(keyIndex);
        Field field = batch.schema().field(keyIndex);
        Column converted = context.conversion().convert(old, field.type(), (row, reason) -> {
            String message = "field \"%s\" is no value of the key \"%s\": %s".formatted(before, key, reason);
            unconverted.putIfAbsent(row, new Fault("bad-value", before, message));
        });
        parts.add(new Part(field, batch.column(keyIndex), converted));
    }

    /** The rows that have an operation, each with it, and each delete under its old key. */
    Batch marked(@Nullable Operation[] operations) {
        int[] rows = new int[2 * batch.size()];
        List<Operation> kept = new ArrayList<>(batch.size());
        BitSet newKeys = new BitSet();
        for (int row = 0; row < batch.size(); row++) {
            Operation operation = operations[row];
            if (operation == null) {
                continue;
            }
            boolean moves = (operation == Operation.UPDATE || operation == Operation.UPSERT) && changesKey(row);
            Fault fault = operation == Operation.INSERT ? null : fault(row, moves);
            if (fault != null) {
                context.reject(batch.row(row), fault.code(), fault.field(), fault.message());
                continue;
            }
            if (moves) {
                rows[kept.size()] = row;
                kept.add(Operation.DELETE);
                newKeys.set(kept.size());
            }
            rows[kept.size()] = row;
            kept.add(moves && operation == Operation.UPDATE ? Operation.INSERT : operation);
        }
        return withKeys(Arrays.copyOf(rows, kept.size()), kept).withNewKeys(newKeys);
    }

    private boolean changesKey(int row) {
        for (Part part : parts) {
            if (part.changes(row)) {
                return true;
            }
        }
        return false;
    }

    /** The delete takes the old row away, so the insert must be able to stand for all of it. */
    private @Nullable Fault fault(int row, boolean moves) {
        Fault fault = unconverted.isEmpty() ? null : unconverted.get(row);
        if (fault != null || !moves) {
            return fault;
        }
        for (Part part : parts) {
            if (part.columnFor(row, Operation.INSERT).isNull(row)) {
                return incomplete(part.field(), "has no value for it");
            }
        }
        for (int index = 0; index < batch.schema().size(); index++) {
            if (!keyOrBefore.get(index)
                    && !ErrorFields.contains(batch.schema().field(index).name())
                    && batch.column(index).isAbsent(row)) {
                return incomplete(batch.schema().field(index), "lacks it");
            }
        }
        return null;
    }

    private static Fault incomplete(Field field, String why) {
        return new Fault(
                "key-change-incomplete",
                field.name(),
                "the key changes, so \"" + field.name() + "\" must be written anew, and the row " + why);
    }

    private Batch withKeys(int[] rows, List<Operation> operations) {
        Batch selected = batch.select(rows).withOperations(operations);
        Schema schema = selected.schema();
        List<Column> columns = new ArrayList<>(selected.columns());
        for (Part part : parts) {
            ColumnBuilder key = new ColumnBuilder(part.field().type(), rows.length);
            for (int index = 0; index < rows.length; index++) {
                key.add(part.columnFor(rows[index], operations.get(index)), rows[index]);
            }
            if (part.now() == null) {
                schema = schema.with(List.of(part.field()));
                columns.add(key.build());
            } else {
                columns.set(schema.indexOf(part.field().name()), key.build());
            }
        }
        return selected.withColumns(schema, columns);
    }
}
