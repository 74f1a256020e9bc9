package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;

/** Finds and makes the columns of batches whose fields may vary. */
public final class Columns {
    /** Up to so many fields are decoded one by one, each by a walk through the encoded rows. */
    private static final int FEW_FIELDS = 8;

    private Columns() {}

    /** The named column; one that is absent from every row if the batch has no such field. */
    public static Column named(Batch batch, String name) {
        int index = batch.schema().indexOf(name);
        return index < 0 ? Column.absent(Type.ANY, batch.size()) : batch.column(index);
    }

    /** The same as it is compared with another input's, for which a CHAR loses its padding. */
    public static Column compared(Batch batch, String name) {
        int index = batch.schema().indexOf(name);
        return index < 0
                ? Column.absent(Type.ANY, batch.size())
                : batch.schema().field(index).unpadded(batch.columnAlone(index));
    }

    public static Column nulls(Type type, int rows) {
        int[] nowhere = new int[rows];
        Arrays.fill(nowhere, -1);
        return Column.gather(type, new Column[0], nowhere, nowhere);
    }

    static boolean hasValues(Column column) {
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** The batch with one more field at its end. */
    public static Batch append(Batch batch, String name, Column column) {
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.add(column);
        return batch.withColumns(batch.schema().with(List.of(Field.of(name, column.type()))), columns);
    }

    /** The batch without a field that {@link #append} added. */
    public static Batch without(Batch batch, String name) {
        int index = batch.schema().indexOf(name);
        List<Field> fields = new ArrayList<>(batch.schema().fields());
        List<Column> columns = new ArrayList<>(batch.columns());
        fields.remove(index);
        columns.remove(index);
        return batch.withColumns(Schema.of(fields).withKey(batch.schema().key()), columns);
    }

    /** The batch with only the fields that the names find. */
    public static Batch only(Batch batch, Collection<String> names) {
        int[] kept = names.stream()
                .mapToInt(batch.schema()::indexOf)
                .filter(index -> index >= 0)
                .distinct()
                .toArray();
        boolean few = kept.length <= Math.min(FEW_FIELDS, batch.schema().size() / 2);
        return batch.withColumns(
                Schema.of(Arrays.stream(kept).mapToObj(batch.schema()::field).toList()),
                Arrays.stream(kept)
                        .mapToObj(index -> few ? batch.columnAlone(index) : batch.column(index))
                        .toList());
    }

    /** The numbers of the rows, among so many, that pass a test. */
    public static int[] rowsWhere(int size, IntPredicate test) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (test.test(row)) {
                rows[count++] = row;
            }
        }
        return count == size ? rows : Arrays.copyOf(rows, count);
    }

    /** Some rows, given in ascending order; the batch itself if they are all. */
    public static Batch keep(Batch batch, int[] rows) {
        return rows.length == batch.size() ? batch : batch.select(rows);
    }
}
