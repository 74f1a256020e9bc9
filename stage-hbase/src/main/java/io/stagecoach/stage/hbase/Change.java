package io.stagecoach.stage.hbase;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row, encoded. */
final class Change {
    /** Keeps a call well below the 256 MB that a server accepts. */
    private static final long MAX_ROW_BYTES = 128L << 20;

    /** What a server counts for a cell, beside its key, family, qualifier and value. */
    private static final int CELL_OVERHEAD = 24;

    final Row row;
    final byte[] key;

    /** None for a delete. */
    final List<Cells> cells;

    /** One field of every row in a batch, as {@link Codec#encode} gives it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Cells(String field, ColumnName name, byte[] family, byte[] qualifier, byte[][] values) {}

    Change(Row row, byte[] key, List<Cells> cells) {
        this.row = row;
        this.key = key;
        this.cells = cells;
    }

    boolean deletes() {
        return row.operation() == Operation.DELETE;
    }

    long byteSize() {
        long bytes = key.length;
        for (int index = 0; index < cells.size(); index++) {
            bytes += byteSize(cells.get(index));
        }
        return bytes;
    }

    private long byteSize(Cells column) {
        byte[] value = column.values()[row.index()];
        return value == null
                ? 0
                : (long) CELL_OVERHEAD + key.length + column.family().length + column.qualifier().length + value.length;
    }

    /** Why the row is too large, if it is. */
    Faults.@Nullable Fault excess(int maxCellBytes) {
        for (int index = 0; index < cells.size(); index++) {
            Cells column = cells.get(index);
            if (byteSize(column) > maxCellBytes) {
                return new Faults.Fault(
                        "too-large",
                        column.field(),
                        "the cell " + column.name() + " takes " + byteSize(column)
                                + " bytes with its key, and HBase allows " + maxCellBytes);
            }
        }
        return byteSize() > MAX_ROW_BYTES
                ? new Faults.Fault("too-large", null, "the row takes more than " + MAX_ROW_BYTES + " bytes")
                : null;
    }
}
