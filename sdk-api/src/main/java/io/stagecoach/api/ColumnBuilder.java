package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Collects the values of one {@link Column}; for one thread.
 *
 * <p>A builder of a given type trusts its caller to add values that fit it. One made by {@link #inferring} takes its
 * type from the values, and becomes {@link Type#ANY} if they are of several kinds.
 */
public final class ColumnBuilder {
    private static final int FIRST_CAPACITY = 16;
    private static final byte[] NO_BYTES = {};
    private static final long[] NO_NUMBERS = {};
    private static final int[] NO_OFFSETS = {};
    private static final @Nullable Object[] NO_OBJECTS = {};

    private final boolean inferring;
    private boolean typed;
    private Type type;
    private Layout layout;
    private int size;
    private int capacity;
    private int byteCapacity;
    private int byteCount;
    private long objectBytes;
    int absent;
    boolean allPacked = true;
    byte[] states = NO_BYTES;
    long[] numbers = NO_NUMBERS;
    byte[] scales = NO_BYTES;
    byte[] bytes = NO_BYTES;
    int[] offsets = NO_OFFSETS;

    @Nullable
    Object[] objects = NO_OBJECTS;

    public ColumnBuilder(Type type) {
        this(type, FIRST_CAPACITY);
    }

    /** @param expectedRows how many rows to make room for at first */
    public ColumnBuilder(Type type, int expectedRows) {
        this(type, expectedRows, false);
    }

    private ColumnBuilder(Type type, int expectedRows, boolean inferring) {
        this.type = type;
        this.layout = Layout.of(type.kind());
        this.capacity = Math.max(expectedRows, 1);
        this.inferring = inferring;
        this.typed = !inferring;
    }

    /** A builder that takes its type from the values of each column that it builds. */
    public static ColumnBuilder inferring() {
        return new ColumnBuilder(Type.ANY, FIRST_CAPACITY, true);
    }

    public Type type() {
        return type;
    }

    public int size() {
        return size;
    }

    /** About how much memory the values take. */
    public long byteSize() {
        return 9L * size + byteCount + objectBytes;
    }

    public void addNull() {
        next(Column.NULL);
    }

    /** Adds a row that lacks this field. */
    public void addAbsent() {
        next(Column.ABSENT);
        absent++;
    }

    /** Adds a number or time in the packed form of the builder's type. */
    public void addPacked(long value) {
        int row = next(Column.PACKED);
        numbers[row] = value;
    }

    /** Adds a decimal of at most 18 digits, with a scale from 0 to 127, to a builder of that kind. */
    public void addDecimal(long unscaled, int scale) {
        int row = next(Column.PACKED);
        numbers[row] = unscaled;
        scales[row] = (byte) scale;
    }

    /** Adds bytes, or text as valid UTF-8, to a builder whose type holds them. */
    public void addBytes(byte[] source, int position, int length) {
        int row = next(Column.PACKED);
        if (length > bytes.length - byteCount) {
            growBytes(length);
        }
        System.arraycopy(source, position, bytes, byteCount, length);
        byteCount += length;
        offsets[row + 1] = byteCount;
    }

    /** Adds a {@linkplain Column special value} of the builder's type, in its database's spelling. */
    public void addSpecial(String text) {
        addObject(text);
    }

    /**
     * Adds a list or map by its JSON, which is parsed only if a stage asks for the value. The UTF-8 must be just what
     * {@link Conversion} makes of that value as text, so with no white space and no key twice, and have no key
     * {@code $json}.
     */
    public void addNested(byte[] json, int position, int length) {
        UnparsedJson value = new UnparsedJson(Arrays.copyOfRange(json, position, position + length));
        if (accepts(Type.ANY)) {
            addObject(value);
        } else {
            add(value.value());
        }
    }

    public void addBoolean(boolean value) {
        if (accepts(Type.BOOLEAN)) {
            addPacked(value ? 1 : 0);
        } else {
            add(value);
        }
    }

    public void addLong(long value) {
        if (accepts(Type.BIGINT)) {
            addPacked(value);
        } else {
            add(value);
        }
    }

    public void addDouble(double value) {
        if (accepts(Type.DOUBLE)) {
            addPacked(Double.doubleToRawLongBits(value));
        } else {
            add(value);
        }
    }

    /**
     * Adds NULL, or a value of the builder's kind.
     *
     * @throws ValueException if no type holds such a value
     */
    public void add(@Nullable Object value) {
        if (value == null) {
            addNull();
        } else if (!addUsual(value)) {
            addAny(value);
        }
    }

    /** Takes a value whose class is the usual one of a type that the builder already has, and tells whether it did. */
    @SuppressWarnings("ReferenceEquality") // An equal type takes the long way.
    private boolean addUsual(Object value) {
        if (value instanceof String text) {
            if (type == Type.TEXT) {
                byte[] encoded = Values.requireWhole(text).getBytes(UTF_8);
                addBytes(encoded, 0, encoded.length);
            }
            return type == Type.TEXT;
        }
        return Values.typeOf(value) == type && layout == Layout.PACKED && Packing.pack(value, this);
    }

    private void addAny(Object value) {
        Object canonical = Values.canonical(value);
        Type given = Values.typeOf(canonical);
        if (!accepts(given) && !holdsAnyway(canonical)) {
            throw new IllegalArgumentException("a column of " + type + " can't take a value of " + given);
        }
        switch (layout) {
            case PACKED -> {
                if (!Packing.pack(canonical, this)) {
                    addObject(canonical);
                }
            }
            case BYTES -> {
                byte[] encoded = encode(canonical);
                addBytes(encoded, 0, encoded.length);
            }
            case OBJECTS -> addObject(canonical instanceof byte[] array ? array.clone() : canonical);
        }
    }

    /** Adds one row of another column as it is, be it a value, NULL or absent. */
    public void add(Column column, int row) {
        byte state = column.states[row];
        if (state == Column.ABSENT) {
            addAbsent();
        } else if (state == Column.NULL) {
            addNull();
        } else if (!accepts(column.type())) {
            add(column.get(row));
        } else if (state == Column.OBJECT) {
            addObject(column.objects[row]);
        } else if (layout == Layout.BYTES) {
            addBytes(column.bytes, column.offsets[row], column.length(row));
        } else if (type.kind() == Type.Kind.DECIMAL) {
            addDecimal(column.numbers[row], column.scales[row]);
        } else {
            addPacked(column.numbers[row]);
        }
    }

    /** Takes back every row after the first {@code rows}. */
    public void truncate(int rows) {
        while (size > rows) {
            size--;
            if (states[size] == Column.ABSENT) {
                absent--;
            } else if (states[size] == Column.OBJECT) {
                objectBytes -= Values.sizeOf(objects[size]);
            }
            if (layout == Layout.BYTES) {
                byteCount = offsets[size];
            }
        }
    }

    /** Hands over the values so far, and starts an empty column. */
    public Column build() {
        Column column = new Column(this);
        // The next column is likely to be like this one, so room for it is made in one step.
        capacity = Math.max(size, FIRST_CAPACITY);
        byteCapacity = Math.min(byteCount + byteCount / 16, Batch.FULL_BYTES);
        clear();
        if (inferring) {
            typed = false;
            setType(Type.ANY);
        }
        return column;
    }

    /** Makes room in one step for all the expected rows, unless there is an estimate already. */
    void expectBytesPerRow(int length) {
        if (byteCapacity == 0) {
            byteCapacity = (int) Math.min((length + 2L) * capacity, Batch.FULL_BYTES);
        }
    }

    /** Whether values of the given type go in unchanged. An inferring builder first adapts its own type to them. */
    private boolean accepts(Type given) {
        if (inferring && (!typed || !given.equals(type))) {
            Type joined = typed ? join(type, given) : given;
            if (!typed || joined.kind() != type.kind()) {
                rebuildAs(joined);
            }
            type = joined;
        }
        return given.kind() == type.kind();
    }

    private static Type join(Type first, Type second) {
        if (first.kind() != second.kind()) {
            return Type.ANY;
        }
        return switch (first.kind()) {
            case INTEGER -> Type.BIGINT;
            case DECIMAL -> Type.DECIMAL;
            case TEXT -> Type.TEXT;
            case BOOLEAN, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, BYTES, UUID, JSON, DATABASE, LIST, ANY ->
                Type.ANY;
        };
    }

    private void rebuildAs(Type other) {
        Column earlier = new Column(this);
        clear();
        typed = true;
        setType(other);
        for (int row = 0; row < earlier.size(); row++) {
            if (earlier.isNull(row)) {
                add(earlier, row);
            } else {
                addObject(earlier.get(row));
            }
        }
    }

    private boolean holdsAnyway(Object value) {
        return switch (type.kind()) {
            case ANY -> true;
            case LIST -> value instanceof List;
            case JSON, DATABASE -> value instanceof String;
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, TEXT, BYTES, UUID ->
                false;
        };
    }

    private static byte[] encode(Object value) {
        if (value instanceof UUID id) {
            return Uuids.toBytes(id);
        }
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }

    private void addObject(@Nullable Object value) {
        int row = next(Column.OBJECT);
        if (objects.length <= row) {
            objects = Arrays.copyOf(objects, states.length);
        }
        objects[row] = value;
        objectBytes += Values.sizeOf(value);
    }

    private int next(byte state) {
        int row = size;
        if (row == states.length) {
            growRows();
        }
        states[row] = state;
        if (state != Column.PACKED) {
            allPacked = false;
        }
        if (layout == Layout.BYTES) {
            offsets[row + 1] = byteCount;
        }
        size = row + 1;
        return row;
    }

    private void growRows() {
        int rows = Math.max(capacity, 2 * size);
        states = Arrays.copyOf(states, rows);
        if (layout == Layout.PACKED) {
            numbers = Arrays.copyOf(numbers, rows);
            scales = type.kind() == Type.Kind.DECIMAL ? Arrays.copyOf(scales, rows) : NO_BYTES;
        } else if (layout == Layout.BYTES) {
            offsets = Arrays.copyOf(offsets, rows + 1);
        }
    }

    private void growBytes(int more) {
        int needed = Math.addExact(byteCount, more);
        bytes = Arrays.copyOf(bytes, Math.max(Math.max(needed, byteCapacity), byteCount + byteCount / 2));
    }

    private void setType(Type other) {
        type = other;
        layout = Layout.of(other.kind());
    }

    private void clear() {
        size = 0;
        absent = 0;
        allPacked = true;
        byteCount = 0;
        objectBytes = 0;
        states = NO_BYTES;
        numbers = NO_NUMBERS;
        scales = NO_BYTES;
        bytes = NO_BYTES;
        offsets = NO_OFFSETS;
        objects = NO_OBJECTS;
    }
}
