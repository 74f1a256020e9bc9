package io.stagecoach.runtime.rows;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Schema;
import io.stagecoach.api.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the rows of one output into a batch.
 *
 * <p>While every row is passed on from the same batch, only their numbers are noted, and a column is copied only once a
 * field of it is set. The first row from elsewhere makes all of them real.
 */
final class RowCollector implements RowWriter {
    private static final int BYTES_PER_CELL = 9;

    private final List<Slot> slots = new ArrayList<>();
    private final Map<String, Slot> slotsByName = new HashMap<>();

    /** The slots of the last batch, whose builders make room for as much again in one step. */
    private final Map<String, Slot> earlier = new HashMap<>();

    private final List<Operation> operations = new ArrayList<>();
    private int size;
    private int nextSlot;
    private @Nullable Batch base;
    private int[] baseRows = new int[16];
    private long baseRowBytes;

    /** One field. Its builder may lag behind the rows, and catches up when it is next set. */
    private static final class Slot {
        final String name;
        final int place;
        final ColumnBuilder values;
        boolean removed;

        Slot(String name, int place, ColumnBuilder values) {
            this.values = values;
            this.name = name;
            this.place = place;
        }
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean isFull(int batchSize) {
        // Half the size of passed rows counts, so that a full batch that is passed on whole stays whole.
        long bytes = baseRowBytes * size / 2;
        for (int place = inherited(); place < slots.size(); place++) {
            ColumnBuilder values = slots.get(place).values;
            bytes += values.byteSize() + (long) BYTES_PER_CELL * (size - values.size());
        }
        for (int place = 0; place < inherited(); place++) {
            bytes += slots.get(place).values.byteSize() / 2;
        }
        return size >= batchSize || (bytes >= Batch.FULL_BYTES && size > 0);
    }

    public RowWriter add() {
        detach();
        size++;
        nextSlot = 0;
        return this;
    }

    public RowWriter add(Row row) {
        if (size == 0) {
            attach(row.batch());
        }
        if (row.batch() == base) {
            if (size == baseRows.length) {
                baseRows = Arrays.copyOf(baseRows, 2 * size);
            }
            baseRows[size++] = row.index();
            nextSlot = inherited();
        } else {
            add().setAll(row);
        }
        return row.operation() == Operation.INSERT ? this : operation(row.operation());
    }

    @Override
    public RowWriter set(String field, boolean value) {
        at(slot(field)).addBoolean(value);
        return this;
    }

    @Override
    public RowWriter set(String field, long value) {
        at(slot(field)).addLong(value);
        return this;
    }

    @Override
    public RowWriter set(String field, double value) {
        at(slot(field)).addDouble(value);
        return this;
    }

    @Override
    public RowWriter set(String field, @Nullable Object value) {
        try {
            at(slot(field)).add(value);
        } catch (ValueException e) {
            throw new ValueException("field \"" + field + "\" can't be set: " + e.getMessage());
        }
        return this;
    }

    @Override
    public RowWriter setAll(Row other) {
        Batch batch = other.batch();
        for (int place = 0; place < batch.schema().size(); place++) {
            if (!batch.column(place).isAbsent(other.index())) {
                at(slot(batch.schema().field(place).name())).add(batch.column(place), other.index());
            }
        }
        return this;
    }

    @Override
    public RowWriter remove(String field) {
        Slot slot = slotsByName.get(field);
        if (slot != null) {
            at(slot).addAbsent();
            slot.removed = true;
        }
        return this;
    }

    @Override
    public RowWriter operation(Operation operation) {
        requireRow();
        fillOperations();
        operations.set(size - 1, operation);
        return this;
    }

    /** Hands over the rows, and starts again. */
    public Batch build() {
        Batch passed = passedRows();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.place < inherited() && slot.values.size() == 0) {
                fields.add(passed.schema().field(slot.place));
                columns.add(passed.column(slot.place));
                continue;
            }
            catchUp(slot, size);
            Column column = slot.values.build();
            if (!slot.removed || !IntStream.range(0, size).allMatch(column::isAbsent)) {
                fields.add(Field.of(slot.name, column.type()));
                columns.add(column);
            }
        }
        Schema schema = Schema.of(fields);
        List<String> key = passed.schema().key();
        Batch batch = passed.withColumns(
                !key.isEmpty() && schema.names().containsAll(key) ? schema.withKey(key) : schema, columns);
        if (!operations.isEmpty()) {
            fillOperations();
            batch = batch.withOperations(operations);
        }
        clear();
        return batch;
    }

    /** The rows that were passed on from the base; without one, as many rows with no fields. */
    private Batch passedRows() {
        if (base == null) {
            return Batch.of(Schema.of(), List.of(), size);
        }
        boolean whole = size == base.size();
        for (int row = 0; whole && row < size; row++) {
            whole = baseRows[row] == row;
        }
        return whole ? base : base.select(Arrays.copyOf(baseRows, size));
    }

    private void clear() {
        earlier.clear();
        earlier.putAll(slotsByName);
        slots.clear();
        slotsByName.clear();
        operations.clear();
        size = 0;
        base = null;
        baseRowBytes = 0;
    }

    /** How many of the first slots are the base's own columns. */
    private int inherited() {
        return base == null ? 0 : base.schema().size();
    }

    private void attach(Batch batch) {
        batch.schema().fields().forEach(field -> slot(field.name()));
        base = batch;
        baseRowBytes = batch.byteSize() / batch.size();
    }

    private void detach() {
        if (base != null) {
            slots.forEach(slot -> catchUp(slot, size));
            base = null;
            baseRowBytes = 0;
        }
    }

    private Slot slot(String name) {
        // Rows nearly always set their fields in the same order, which spares a look-up.
        Slot slot = nextSlot < slots.size() && slots.get(nextSlot).name.equals(name) ? slots.get(nextSlot) : find(name);
        nextSlot = slot.place + 1;
        return slot;
    }

    private Slot find(String name) {
        Slot slot = slotsByName.get(Objects.requireNonNull(name, "a field needs a name"));
        if (slot == null) {
            Slot before = earlier.get(name);
            slot = new Slot(name, slots.size(), before == null ? ColumnBuilder.inferring() : before.values);
            slots.add(slot);
            slotsByName.put(name, slot);
        }
        return slot;
    }

    /** The slot's builder, ready for the current row's value. */
    private ColumnBuilder at(Slot slot) {
        if (slot.values.size() != size - 1) {
            requireRow();
            slot.values.truncate(size - 1);
            catchUp(slot, size - 1);
        }
        return slot.values;
    }

    private void catchUp(Slot slot, int rows) {
        Column column = base != null && slot.place < inherited() ? base.column(slot.place) : null;
        for (int row = slot.values.size(); row < rows; row++) {
            if (column == null) {
                slot.values.addAbsent();
            } else {
                slot.values.add(column, baseRows[row]);
            }
        }
    }

    private void fillOperations() {
        while (operations.size() < size) {
            operations.add(Operation.INSERT);
        }
    }

    private void requireRow() {
        if (size == 0) {
            throw new IllegalStateException("the row has been passed on; set its fields before adding anything else");
        }
    }
}
