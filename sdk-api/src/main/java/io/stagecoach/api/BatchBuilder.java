package io.stagecoach.api;

import java.util.ArrayList;
import java.util.List;

/** Collects batches of a known schema column by column, which is faster than {@link RowWriter}; for one thread. */
public final class BatchBuilder {
    private final Schema schema;
    private final ColumnBuilder[] columns;
    private int size;

    public BatchBuilder(Schema schema) {
        this.schema = schema;
        this.columns = new ColumnBuilder[schema.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = new ColumnBuilder(schema.field(index).type());
        }
    }

    /** The builder of one column. It stays the same from batch to batch. */
    public ColumnBuilder column(int index) {
        return columns[index];
    }

    /** Counts a row, once each column has been given its value. */
    public void endRow() {
        size++;
    }

    /** Takes back the values given since the last {@link #endRow}. */
    public void dropRow() {
        for (ColumnBuilder column : columns) {
            column.truncate(size);
        }
    }

    public int size() {
        return size;
    }

    /** Whether the batch has {@code batchSize} rows or {@link Batch#FULL_BYTES}. */
    public boolean isFull(int batchSize) {
        long bytes = 0;
        for (ColumnBuilder column : columns) {
            bytes += column.byteSize();
        }
        return size >= batchSize || bytes >= Batch.FULL_BYTES;
    }

    /** Hands over the rows so far, and starts an empty batch. */
    public Batch build() {
        List<Column> built = new ArrayList<>(columns.length);
        for (ColumnBuilder column : columns) {
            built.add(column.build());
        }
        Batch batch = Batch.of(schema, built, size);
        size = 0;
        return batch;
    }
}
