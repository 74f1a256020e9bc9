package io.stagecoach.stage.hbase;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;

/**
 * Folds changes into the mutations of one call, at most two for each key, which may be applied in any order: a row's
 * delete has an earlier timestamp than the cells that follow it.
 */
final class Mutations {
    private Mutations() {}

    /** @param changes in order of key, and then of arrival */
    static List<Mutation> of(List<Change> changes, long deletesAt, long cellsAt) {
        List<Mutation> mutations = new ArrayList<>(changes.size());
        int first = 0;
        for (int end = 1; end <= changes.size(); end++) {
            if (end == changes.size() || !Arrays.equals(changes.get(first).key, changes.get(end).key)) {
                fold(changes.subList(first, end), deletesAt, cellsAt, mutations);
                first = end;
            }
        }
        return mutations;
    }

    /** Walks one key's changes from the last, which wins each column, back to a delete. */
    private static void fold(List<Change> history, long deletesAt, long cellsAt, List<Mutation> mutations) {
        byte[] key = history.get(0).key;
        Set<ColumnName> settled = history.size() == 1 ? null : new HashSet<>();
        Put put = new Put(key, cellsAt, true);
        Delete delete = null;
        for (int index = history.size() - 1; index >= 0; index--) {
            Change change = history.get(index);
            if (change.deletes()) {
                delete = new Delete(key, deletesAt);
                break;
            }
            for (Change.Cells column : change.cells) {
                byte[] value = column.values()[change.row.index()];
                if (value == null || (settled != null && !settled.add(column.name()))) {
                    continue;
                }
                if (value == Codec.NULL) {
                    delete = delete == null ? new Delete(key, cellsAt) : delete;
                    delete.addColumns(column.family(), column.qualifier(), cellsAt);
                } else {
                    put.addColumn(column.family(), column.qualifier(), value);
                }
            }
        }
        if (delete != null) {
            mutations.add(delete);
        }
        if (!put.isEmpty()) {
            mutations.add(put);
        }
    }
}
