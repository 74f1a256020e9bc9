package io.stagecoach.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects rows whose fields are met by name. Each batch has the fields of its own rows; for one thread. */
public final class RowColumns {
    /** Rows times columns. Each row takes room in every column, so rows that share few fields come in small batches. */
    private static final int MAX_CELLS = 150_000;

    /** No field is spelled in fewer bytes. */
    private static final int FIELD_BYTES = 5;

    private final int declared;
    private final Map<String, Slot> known = new HashMap<>();
    private final List<Slot> used = new ArrayList<>();
    private int usedBeforeRow;
    private int rows;

    /** The field that the last row started with. */
    @Nullable
    Slot first;

    /** One field, which is remembered from batch to batch while rows have it. */
    static final class Slot {
        final String name;
        final byte[] utf8;
        final ColumnBuilder values;
        boolean inUse;

        /** The field that last came after this one. */
        @Nullable
        Slot next;

        Slot(String name, ColumnBuilder values) {
            this.name = name;
            this.utf8 = name.getBytes(UTF_8);
            this.values = values;
        }
    }

    /** @param fields those that every batch starts with; others are typed by their values */
    public RowColumns(List<Field> fields) {
        for (Field field : fields) {
            Slot slot = new Slot(field.name(), new ColumnBuilder(field.type()));
            known.put(field.name(), slot);
            claim(slot);
        }
        declared = fields.size();
        usedBeforeRow = declared;
    }

    /** How many rows have been ended. */
    public int size() {
        return rows;
    }

    /** Whether a row that is spelled in so many bytes belongs in this batch. */
    public boolean hasRoomFor(int length) {
        return (long) rows * (used.size() + length / FIELD_BYTES) <= MAX_CELLS;
    }

    /** The column to add the current row's value to; null if the row has that field already. */
    public @Nullable ColumnBuilder column(String name) {
        return claim(slot(name));
    }

    /**
     * Gives the current row the fields that it lacks.
     *
     * @throws ValueException if no type holds a value, or there are too many
     */
    public void addAll(Map<String, ? extends @Nullable Object> values) {
        if (values.size() > Limits.FIELDS) {
            throw new ValueException(Limits.TOO_MANY_FIELDS);
        }
        values.forEach((name, value) -> {
            ColumnBuilder column = column(name);
            if (column != null) {
                column.add(value);
            }
        });
    }

    public void endRow() {
        rows++;
        usedBeforeRow = used.size();
    }

    /** Takes back what the current row was given. */
    public void dropRow() {
        used.forEach(slot -> slot.values.truncate(rows));
        while (used.size() > usedBeforeRow) {
            Slot slot = used.remove(used.size() - 1);
            slot.inUse = false;
            slot.values.build();
        }
        forgetUnused();
    }

    /**
     * Hands over the rows so far, and starts an empty batch.
     *
     * @param fromJson whether text is marked as {@link Column#fromJson}
     */
    public Batch build(boolean fromJson) {
        forgetUnused();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Slot slot : used) {
            pad(slot.values);
            Column column = fromJson ? slot.values.build().fromJson() : slot.values.build();
            fields.add(Field.of(slot.name, column.type()));
            columns.add(column);
        }
        while (used.size() > declared) {
            used.remove(used.size() - 1).inUse = false;
        }
        usedBeforeRow = declared;
        Batch batch = Batch.of(Schema.of(fields), columns, rows);
        rows = 0;
        return batch;
    }

    Slot slot(String name) {
        return known.computeIfAbsent(name, same -> new Slot(same, ColumnBuilder.inferring()));
    }

    @Nullable
    ColumnBuilder claim(Slot slot) {
        if (!slot.inUse) {
            slot.inUse = true;
            used.add(slot);
        }
        if (slot.values.size() != rows) {
            if (slot.values.size() > rows) {
                return null;
            }
            pad(slot.values);
        }
        return slot.values;
    }

    private void pad(ColumnBuilder column) {
        while (column.size() < rows) {
            column.addAbsent();
        }
    }

    private void forgetUnused() {
        if (known.size() > used.size()) {
            known.values().removeIf(slot -> !slot.inUse);
            used.forEach(slot -> slot.next = null);
            first = null;
        }
    }
}
