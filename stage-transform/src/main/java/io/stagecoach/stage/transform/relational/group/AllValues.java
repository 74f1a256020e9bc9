package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import io.stagecoach.stage.transform.relational.spill.Cursor;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Room;
import io.stagecoach.stage.transform.relational.spill.Sorter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate that needs every value of a group at the end. They are sorted by group, so they need not fit in memory. */
abstract class AllValues implements Accumulator {
    private final Sorter sorter;
    private final boolean inOrderOfValue;
    private final KeyPart valuePart;
    private final Count counts = new Count(false);
    private @Nullable Cursor cursor;

    /** @param inOrderOfValue whether a group's values are read in their order, or in that in which they came */
    AllValues(Room room, Type type, boolean inOrderOfValue) {
        this.sorter = new Sorter(room);
        this.inOrderOfValue = inOrderOfValue;
        this.valuePart = KeyPart.PLAIN.of(type);
    }

    /** Adds the result for a group, and moves the cursor past its values, which are its batches' one column. */
    abstract void summarize(Cursor values, long count, ColumnBuilder out);

    @Override
    public final void grow(int groups) {
        counts.grow(groups);
    }

    @Override
    public final void add(Column values, int[] groups, int from, int to) {
        counts.add(values, groups, from, to);
        int[] rows = Columns.rowsWhere(to, row -> row >= from && !values.isNull(row));
        ColumnBuilder numbers = new ColumnBuilder(Type.INTEGER, rows.length);
        for (int row : rows) {
            numbers.addPacked(groups[row]);
        }
        Batch kept = Columns.keep(
                Batch.of(Schema.of(Field.of("value", values.type())), List.of(values), values.size()), rows);
        List<KeyPart> parts = inOrderOfValue ? List.of(KeyPart.PLAIN, valuePart) : List.of(KeyPart.PLAIN);
        sorter.add(new Keyed(kept, KeyPart.encode(parts, List.of(numbers.build(), kept.column(0)), rows.length)));
    }

    @Override
    public final void write(int group, ColumnBuilder out) {
        if (cursor == null) {
            cursor = new Cursor(sorter.sorted());
        }
        summarize(cursor, counts.of(group), out);
    }

    @Override
    public final long byteSize() {
        return counts.byteSize();
    }

    @Override
    public final void close() {
        cursor = null;
        sorter.close();
    }
}
