package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import java.util.Arrays;

/** The aggregates that are worked out in floating point. Deviations follow Welford's method, which loses few digits. */
final class Moments implements Accumulator {
    enum Result {
        SUM,
        AVERAGE,
        DEVIATION,
        SAMPLE_DEVIATION
    }

    private final Result result;
    private long[] counts = {};

    /** The sum, or for a deviation the mean. */
    private double[] totals = {};

    private double[] squares = {};

    Moments(Result result) {
        this.result = result;
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        totals = Arrays.copyOf(totals, groups);
        squares = Arrays.copyOf(squares, groups);
    }

    @Override
    public void add(Column values, int[] groups, int from, int to) {
        boolean sums = result == Result.SUM || result == Result.AVERAGE;
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                int group = groups[row];
                double value = read(values, row);
                counts[group]++;
                double distance = value - totals[group];
                totals[group] += sums ? value : distance / counts[group];
                squares[group] += distance * (value - totals[group]);
            }
        }
    }

    /** A number of any kind as the nearest {@code double}. */
    static double read(Column values, int row) {
        Type.Kind kind = values.type().kind();
        if (!values.isPacked(row)) {
            return Double.parseDouble(String.valueOf(values.get(row)));
        } else if (kind == Type.Kind.DECIMAL) {
            return values.packed(row) / Math.pow(10, values.scale(row));
        }
        return kind == Type.Kind.INTEGER ? (double) values.packed(row) : Double.longBitsToDouble(values.packed(row));
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        long count = counts[group] - (result == Result.SAMPLE_DEVIATION ? 1 : 0);
        if (count <= 0) {
            out.addNull();
            return;
        }
        out.addDouble(
                switch (result) {
                    case SUM -> totals[group];
                    case AVERAGE -> totals[group] / count;
                    case DEVIATION, SAMPLE_DEVIATION -> Math.sqrt(squares[group] / count);
                });
    }

    @Override
    public long byteSize() {
        return 24L * counts.length;
    }
}
