package io.stagecoach.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies scattered rows into one column. Each pass reads one array, so that the processor overlaps its cache misses. */
final class Gathering {
    private final Type type;
    private final @Nullable Column[] sources;
    private final int[] from;
    private final int[] rows;

    final byte[] states;
    long[] numbers = {};
    byte[] scales = {};
    byte[] bytes = {};
    int[] offsets = {};
    boolean hasAbsent;
    boolean allPacked = true;

    Gathering(Type type, @Nullable Column[] sources, int[] from, int[] rows) {
        this.type = type;
        this.sources = sources;
        this.from = from;
        this.rows = rows;
        this.states = new byte[rows.length];
    }

    Column column() {
        Layout layout = Layout.of(type.kind());
        if (layout == Layout.OBJECTS || !copyStates()) {
            return oneByOne();
        }
        if (layout == Layout.BYTES) {
            copyBytes(measure());
        } else {
            copyNumbers();
            if (type.kind() == Type.Kind.DECIMAL) {
                copyScales();
            }
        }
        return new Column(type, this);
    }

    /** Tells whether every value is packed, and of the right kind. */
    private boolean copyStates() {
        for (int index = 0; index < rows.length; index++) {
            Column source = from[index] < 0 ? null : sources[from[index]];
            byte state;
            if (source == null) {
                state = from[index] < 0 ? Column.NULL : Column.ABSENT;
            } else {
                int row = Objects.checkIndex(rows[index], source.size());
                state = source.allPacked ? Column.PACKED : source.states[row];
                if (state == Column.OBJECT || (source.type().kind() != type.kind() && state == Column.PACKED)) {
                    return false;
                }
            }
            states[index] = state;
            allPacked &= state == Column.PACKED;
            hasAbsent |= state == Column.ABSENT;
        }
        return true;
    }

    private void copyNumbers() {
        numbers = new long[rows.length];
        for (int index = 0; index < rows.length; index++) {
            if (states[index] == Column.PACKED) {
                numbers[index] = source(index).numbers[rows[index]];
            }
        }
    }

    private void copyScales() {
        scales = new byte[rows.length];
        for (int index = 0; index < rows.length; index++) {
            if (states[index] == Column.PACKED) {
                scales[index] = source(index).scales[rows[index]];
            }
        }
    }

    /** Fills the offsets, and returns where each value starts in its source. */
    private int[] measure() {
        int[] starts = new int[rows.length];
        offsets = new int[rows.length + 1];
        for (int index = 0; index < rows.length; index++) {
            if (states[index] == Column.PACKED) {
                int[] bounds = source(index).offsets;
                starts[index] = bounds[rows[index]];
                offsets[index + 1] = bounds[rows[index] + 1];
            }
        }
        for (int index = 0; index < rows.length; index++) {
            offsets[index + 1] = Math.addExact(offsets[index], offsets[index + 1] - starts[index]);
        }
        return starts;
    }

    private void copyBytes(int[] starts) {
        bytes = new byte[offsets[rows.length]];
        // Each value's first byte is copied ahead, in a loop that is short enough for the misses to overlap.
        for (int index = 0; sources.length > 1 && index < rows.length; index++) {
            if (offsets[index + 1] > offsets[index]) {
                bytes[offsets[index]] = source(index).bytes[starts[index]];
            }
        }
        for (int index = 0; index < rows.length; index++) {
            int length = offsets[index + 1] - offsets[index];
            if (length > 0) {
                System.arraycopy(source(index).bytes, starts[index], bytes, offsets[index], length);
            }
        }
    }

    private Column source(int index) {
        return Objects.requireNonNull(sources[from[index]]);
    }

    private Column oneByOne() {
        ColumnBuilder built = new ColumnBuilder(type, rows.length);
        for (int index = 0; index < rows.length; index++) {
            if (from[index] < 0) {
                built.addNull();
            } else if (sources[from[index]] == null) {
                built.addAbsent();
            } else {
                built.add(source(index), rows[index]);
            }
        }
        return built.build();
    }
}
