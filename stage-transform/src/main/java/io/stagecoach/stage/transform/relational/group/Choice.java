package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.key.Family;
import io.stagecoach.stage.transform.relational.key.KeyWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one of each group's values: the first, last, least or greatest. */
final class Choice implements Accumulator {
    enum Rule {
        FIRST,
        LAST,
        MIN,
        MAX
    }

    private static final byte UNSET = 0;
    private static final byte NULL = 1;
    private static final byte PACKED = 2;
    private static final byte OBJECT = 3;
    private static final int BYTES_OF_AN_ARRAY = 24;
    private static final int BYTES_OF_AN_OBJECT = 64;

    private final Rule rule;
    private final boolean takesNulls;
    private final Type.Kind kind;
    private final boolean holdsBytes;
    private final KeyWriter order = new KeyWriter();
    private byte[] states = {};

    /** A packed value; or how much of its array or of memory the object takes. */
    private long[] numbers = {};

    private byte[] scales = {};
    private @Nullable Object[] objects = {};
    private byte[] scratch = {};
    private long objectBytes;

    /** @param type that of every column that it is given, or {@link Type#ANY} */
    Choice(Rule rule, boolean takesNulls, Type type) {
        this.rule = rule;
        this.takesNulls = takesNulls;
        this.kind = type.kind();
        this.holdsBytes = !Collections.disjoint(Family.of(type), Set.of(Family.TEXT, Family.BYTES, Family.UUID));
    }

    @Override
    public void grow(int groups) {
        states = Arrays.copyOf(states, groups);
        numbers = Arrays.copyOf(numbers, groups);
        scales = Arrays.copyOf(scales, groups);
        objects = Arrays.copyOf(objects, groups);
    }

    @Override
    public void add(Column values, int[] groups, int from, int to) {
        for (int row = from; row < to; row++) {
            int group = groups[row];
            if ((takesNulls || !values.isNull(row)) && (states[group] == UNSET || replaces(group, values, row))) {
                set(group, values, row);
            }
        }
    }

    private boolean replaces(int group, Column values, int row) {
        if (rule == Rule.FIRST || rule == Rule.LAST) {
            return rule == Rule.LAST;
        }
        int order = compare(group, values, row);
        return rule == Rule.MIN ? order > 0 : order < 0;
    }

    private int compare(int group, Column values, int row) {
        if (states[group] == OBJECT) {
            return order.compare(Objects.requireNonNull(objects[group]), kind, values, row);
        } else if (kind == Type.Kind.DECIMAL && !(values.isPacked(row) && values.scale(row) == scales[group])) {
            return order.compare(numbers[group], scales[group], values, row);
        } else if (!values.isPacked(row)) {
            ColumnBuilder kept = new ColumnBuilder(values.type(), 1);
            write(group, kept);
            return order.compare(kept.build(), 0, values, row);
        } else if (holdsBytes) {
            int length = values.length(row);
            scratch = scratch.length < length ? new byte[length] : scratch;
            values.copyBytes(row, scratch, 0);
            return Arrays.compareUnsigned(bytes(group), 0, (int) numbers[group], scratch, 0, length);
        } else if (kind == Type.Kind.DOUBLE || kind == Type.Kind.FLOAT) {
            return Double.compare(Double.longBitsToDouble(numbers[group]), Double.longBitsToDouble(values.packed(row)));
        }
        return Long.compare(numbers[group], values.packed(row));
    }

    private void set(int group, Column values, int row) {
        if (states[group] == OBJECT) {
            objectBytes -= numbers[group];
            objects[group] = null;
        }
        if (values.isNull(row)) {
            states[group] = NULL;
        } else if (kind == Type.Kind.ANY || !values.isPacked(row)) {
            states[group] = OBJECT;
            objects[group] = values.get(row);
            numbers[group] = BYTES_OF_AN_OBJECT + values.byteSize() / values.size();
            objectBytes += numbers[group];
        } else if (holdsBytes) {
            states[group] = PACKED;
            numbers[group] = values.length(row);
            if (objects[group] == null || bytes(group).length < values.length(row)) {
                objectBytes += values.length(row) + (objects[group] == null ? BYTES_OF_AN_ARRAY : -bytes(group).length);
                objects[group] = new byte[values.length(row)];
            }
            values.copyBytes(row, bytes(group), 0);
        } else {
            states[group] = PACKED;
            numbers[group] = values.packed(row);
            scales[group] = kind == Type.Kind.DECIMAL ? (byte) values.scale(row) : 0;
        }
    }

    private byte[] bytes(int group) {
        return (byte[]) Objects.requireNonNull(objects[group]);
    }

    @Override
    public void write(int group, ColumnBuilder out) {
        if (states[group] == OBJECT) {
            if (kind != Type.Kind.ANY && objects[group] instanceof String special) {
                out.addSpecial(special);
            } else {
                out.add(objects[group]);
            }
        } else if (states[group] != PACKED) {
            out.addNull();
        } else if (holdsBytes) {
            out.addBytes(bytes(group), 0, (int) numbers[group]);
        } else if (kind == Type.Kind.DECIMAL) {
            out.addDecimal(numbers[group], scales[group]);
        } else {
            out.addPacked(numbers[group]);
        }
    }

    @Override
    public long byteSize() {
        return 14L * states.length + objectBytes;
    }
}
