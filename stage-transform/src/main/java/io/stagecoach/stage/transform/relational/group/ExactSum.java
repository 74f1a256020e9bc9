package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sum or average of integers or decimals. What does not fit in a {@code long} is carried as a decimal. */
final class ExactSum implements Accumulator {
    private static final int AVERAGE_DIGITS = 18;
    private static final int EXTRA_DIGITS = 6;
    private static final long PACKED_LIMIT = 1_000_000_000_000_000_000L;
    private static final int BYTES_OF_A_CARRY = 120;

    private final boolean average;
    private long[] counts = {};
    private long[] sums = {};
    private byte[] scales = {};

    /** A {@code BigDecimal} that is to be added to the sum; or a {@code Double} once that is infinite or no number. */
    private @Nullable Number[] carries = {};

    private long carried;

    ExactSum(boolean average) {
        this.average = average;
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        sums = Arrays.copyOf(sums, groups);
        scales = Arrays.copyOf(scales, groups);
        carries = Arrays.copyOf(carries, groups);
    }

    @Override
    public void add(Column values, int[] groups, int from, int to) {
        boolean scaled = values.type().kind() == Type.Kind.DECIMAL;
        for (int row = from; row < to; row++) {
            if (values.isPacked(row)) {
                add(groups[row], values.packed(row), scaled ? values.scale(row) : 0);
            } else if (!values.isNull(row)) {
                counts[groups[row]]++;
                Object value = values.get(row);
                carry(
                        groups[row],
                        value instanceof BigDecimal decimal ? decimal : Double.valueOf(String.valueOf(value)));
            }
        }
    }

    private void add(int group, long value, int scale) {
        if (counts[group]++ == 0) {
            scales[group] = (byte) scale;
        }
        long sum = sums[group] + value;
        if (scale == scales[group] && ((sums[group] ^ sum) & (value ^ sum)) >= 0) {
            sums[group] = sum;
        } else if (!addRescaled(group, value, scale)) {
            carry(group, BigDecimal.valueOf(sums[group], scales[group]));
            sums[group] = value;
            scales[group] = (byte) scale;
        }
    }

    private boolean addRescaled(int group, long value, int scale) {
        int common = Math.max(scale, scales[group]);
        long first = shifted(sums[group], common - scales[group]);
        long second = shifted(value, common - scale);
        if (first == PACKED_LIMIT || second == PACKED_LIMIT) {
            return false;
        }
        sums[group] = first + second;
        scales[group] = (byte) common;
        return true;
    }

    /** The value with so many zeros after it, or {@link #PACKED_LIMIT} if that has more than 18 digits. */
    private static long shifted(long value, int zeros) {
        long result = value;
        for (int left = zeros; left > 0; left--) {
            if (!isBelow(result, PACKED_LIMIT / 10)) {
                return PACKED_LIMIT;
            }
            result *= 10;
        }
        return isBelow(result, PACKED_LIMIT) ? result : PACKED_LIMIT;
    }

    private static boolean isBelow(long value, long limit) {
        return value < limit && value > -limit;
    }

    private void carry(int group, Number value) {
        Number before = carries[group];
        if (before == null) {
            carried++;
            carries[group] = value;
        } else if (before instanceof BigDecimal first) {
            carries[group] = value instanceof BigDecimal second ? first.add(second) : value;
        } else if (value instanceof Double special) {
            carries[group] = before.doubleValue() + special;
        }
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        Number carry = carries[group];
        boolean integer = out.type().kind() == Type.Kind.INTEGER;
        if (counts[group] == 0) {
            out.addNull();
        } else if (carry instanceof Double special) {
            out.addSpecial(special.toString());
        } else if (carry == null && integer) {
            out.addPacked(sums[group]);
        } else if (carry == null && !average && isBelow(sums[group], PACKED_LIMIT)) {
            out.addDecimal(sums[group], scales[group]);
        } else {
            BigDecimal sum = BigDecimal.valueOf(sums[group], scales[group]);
            sum = carry instanceof BigDecimal more ? sum.add(more) : sum;
            if (integer && sum.toBigInteger().bitLength() >= Long.SIZE) {
                throw new ValueException("a sum is too large for a bigint. Cast its field to a decimal first.");
            }
            MathContext digits = new MathContext(Math.max(AVERAGE_DIGITS, sum.precision() + EXTRA_DIGITS));
            out.add(
                    integer
                            ? (Object) sum.longValue()
                            : average ? sum.divide(BigDecimal.valueOf(counts[group]), digits) : sum);
        }
    }

    @Override
    public long byteSize() {
        return 21L * counts.length + BYTES_OF_A_CARRY * carried;
    }
}
