package io.stagecoach.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One field of every row in a batch; immutable. A stage that needs speed reads these instead of rows.
 *
 * <p>Most values are <em>packed</em>: they can be read with no object made, through {@link #packed} for numbers and
 * times, or {@link #length} and {@link #copyBytes} for text and bytes. {@link Type.Kind} gives each packed form. A value
 * that does not fit it, such as a 30-digit decimal or a time with nanoseconds, is read with {@link #get}. So is a
 * <em>special</em> value, which a database has and Java lacks ({@code NaN} as a decimal, {@code infinity} or
 * {@code 0000-00-00} as a date): it is a {@code String}.
 */
public final class Column {
    static final byte PACKED = 0;
    static final byte OBJECT = 1;
    static final byte NULL = 2;
    static final byte ABSENT = 3;

    private final Type type;
    private final int size;
    final byte[] states;
    final long[] numbers;
    final byte[] scales;
    final byte[] bytes;
    final int[] offsets;
    final @Nullable Object[] objects;
    private final long byteSize;
    private final boolean hasAbsent;

    /** True only if every row is packed, which spares a look at its state. */
    final boolean allPacked;

    Column(ColumnBuilder built) {
        type = built.type();
        size = built.size();
        states = built.states;
        numbers = built.numbers;
        scales = built.scales;
        bytes = built.bytes;
        offsets = built.offsets;
        objects = built.objects;
        byteSize = built.byteSize();
        hasAbsent = built.absent > 0;
        allPacked = built.allPacked;
    }

    Column(Type type, Gathering gathered) {
        this.type = type;
        states = gathered.states;
        size = states.length;
        numbers = gathered.numbers;
        scales = gathered.scales;
        bytes = gathered.bytes;
        offsets = gathered.offsets;
        objects = new Object[0];
        byteSize = 9L * size + bytes.length;
        hasAbsent = gathered.hasAbsent;
        allPacked = gathered.allPacked;
    }

    private Column(Column column, Type type) {
        this.type = type;
        size = column.size;
        states = column.states;
        numbers = column.numbers;
        scales = column.scales;
        bytes = column.bytes;
        offsets = column.offsets;
        objects = column.objects;
        byteSize = column.byteSize;
        hasAbsent = column.hasAbsent;
        allPacked = column.allPacked;
    }

    /** A column that is absent from each of so many rows. */
    public static Column absent(Type type, int rows) {
        return gather(type, new Column[1], new int[rows], new int[rows]);
    }

    /**
     * A column of rows from several others: its row {@code i} is row {@code rows[i]} of {@code sources[from[i]]}. It is
     * NULL where {@code from[i]} is negative, and absent where that source is null.
     *
     * @param type a type that all those values fit
     */
    public static Column gather(Type type, @Nullable Column[] sources, int[] from, int[] rows) {
        return new Gathering(type, sources, from, rows).column();
    }

    public Type type() {
        return type;
    }

    public int size() {
        return size;
    }

    /** About how much memory the values take. */
    public long byteSize() {
        return byteSize;
    }

    /** Whether the row has no value here: it is NULL or absent. */
    public boolean isNull(int row) {
        return states[row] >= NULL;
    }

    /** Whether the row lacks this field altogether. */
    public boolean isAbsent(int row) {
        return states[row] == ABSENT;
    }

    /** Whether any row lacks this field. */
    public boolean hasAbsent() {
        return hasAbsent;
    }

    /** Whether the row has a value, in its packed form. */
    public boolean isPacked(int row) {
        return states[row] == PACKED;
    }

    /** Whether any packed text or bytes hold a zero byte, which in text is the NUL character. */
    public boolean holdsZeroByte() {
        int end = offsets.length == 0 ? 0 : offsets[size];
        for (int index = 0; index < end; index++) {
            if (bytes[index] == 0) {
                return true;
            }
        }
        return false;
    }

    /** A packed number or time. */
    public long packed(int row) {
        return numbers[row];
    }

    /** The scale of a packed decimal. */
    public int scale(int row) {
        return scales[row];
    }

    /** The length in bytes of packed text or bytes. */
    public int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    /** Copies the {@link #length} bytes of packed text or bytes. */
    public void copyBytes(int row, byte[] destination, int position) {
        System.arraycopy(bytes, offsets[row], destination, position, length(row));
    }

    /** Whether this row is packed here and in another column of the same kind, and is the same in both, bit for bit. */
    public boolean isPackedAlike(int row, Column other) {
        if (states[row] != PACKED || other.states[row] != PACKED || type.kind() != other.type.kind()) {
            return false;
        }
        if (offsets.length == 0) {
            return numbers[row] == other.numbers[row] && (scales.length == 0 || scales[row] == other.scales[row]);
        }
        return Arrays.equals(
                bytes, offsets[row], offsets[row + 1], other.bytes, other.offsets[row], other.offsets[row + 1]);
    }

    /** The value, of the class that {@link Type.Kind} names; null if it is NULL or absent. */
    public @Nullable Object get(int row) {
        if (states[Objects.checkIndex(row, size)] != PACKED) {
            Object value = states[row] == OBJECT ? objects[row] : null;
            if (value instanceof UnparsedJson json) {
                return json.value();
            }
            return value instanceof byte[] array ? array.clone() : value;
        }
        return switch (type.kind()) {
            case TEXT, JSON, DATABASE -> new String(bytes, offsets[row], length(row), UTF_8);
            case BYTES -> Arrays.copyOfRange(bytes, offsets[row], offsets[row + 1]);
            case UUID -> Uuids.ofBytes(Arrays.copyOfRange(bytes, offsets[row], offsets[row + 1]));
            case DECIMAL -> Packing.unpackDecimal(numbers[row], scales[row]);
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, LIST, ANY ->
                Packing.unpack(type.kind(), numbers[row]);
        };
    }

    /** The same values, known to have been read {@linkplain Type#fromJson from JSON}. */
    public Column fromJson() {
        return as(type.fromJson());
    }

    /** The same values under another type, which they are known to fit and which has the same packed form. */
    Column as(Type other) {
        return other.equals(type) ? this : new Column(this, other);
    }

    Column select(int[] rows) {
        return gather(type, new Column[] {this}, new int[rows.length], rows);
    }
}
