package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Makes batches out of others, sharing what stays the same. */
public final class Batches {
    private Batches() {}

    /** The rows that pass a test. */
    public static Batch where(Batch batch, IntPredicate test) {
        return Columns.keep(batch, Columns.rowsWhere(batch.size(), test));
    }

    /** The schema with a field added, or in place of the one that has its name. A key that held that one is lost. */
    public static Schema with(Schema schema, String name, Type type) {
        int index = schema.indexOf(name);
        String spelled = index < 0 ? name : schema.field(index).name();
        Schema changed = schema.with(List.of(Field.of(spelled, type)));
        return schema.key().contains(spelled) ? changed.withKey(List.of()) : changed;
    }

    /** The batch with a column added or replaced, likewise. */
    public static Batch with(Batch batch, String name, Column column) {
        Schema schema = with(batch.schema(), name, column.type());
        int index = batch.schema().indexOf(name);
        if (index < 0) {
            return batch.withAdded(schema, List.of(column));
        }
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.set(index, column);
        return batch.withColumns(schema, columns);
    }
}
