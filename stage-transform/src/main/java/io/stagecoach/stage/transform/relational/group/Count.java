package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import java.util.Arrays;

/** Counts rows, or values that are not NULL. */
final class Count implements Accumulator {
    private final boolean countsNulls;
    private long[] counts = {};

    Count(boolean countsNulls) {
        this.countsNulls = countsNulls;
    }

    long of(int group) {
        return counts[group];
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    public void add(Column values, int[] groups, int from, int to) {
        for (int row = from; row < to; row++) {
            if (countsNulls || !values.isNull(row)) {
                counts[groups[row]]++;
            }
        }
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        out.addLong(counts[group]);
    }

    @Override
    public long byteSize() {
        return 8L * counts.length;
    }
}
