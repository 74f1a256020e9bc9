package io.stagecoach.stage.transform.relational.key;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import java.util.Arrays;

/** A list of keys, end to end in one array. No key is the start of another, so they compare byte by byte. */
public final class KeyBytes {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    byte[] bytes;

    /** How many bytes are written, with those of a key that has not been ended. */
    int length;

    private int[] offsets;
    private int size;

    public KeyBytes(int expectedKeys) {
        bytes = new byte[8 * expectedKeys + 8];
        offsets = new int[expectedKeys + 2];
    }

    /** Reads what {@link #toColumn} made. */
    public static KeyBytes of(Column column) {
        KeyBytes keys = new KeyBytes(column.size());
        for (int row = 0; row < column.size(); row++) {
            keys.makeRoom(column.length(row));
            column.copyBytes(row, keys.bytes, keys.length);
            keys.length += column.length(row);
            keys.endKey();
        }
        return keys;
    }

    public Column toColumn() {
        ColumnBuilder column = new ColumnBuilder(Type.BYTES, size);
        for (int key = 0; key < size; key++) {
            column.addBytes(bytes, offsets[key], length(key));
        }
        return column.build();
    }

    public int size() {
        return size;
    }

    public long byteSize() {
        return bytes.length + 4L * offsets.length;
    }

    public int length(int key) {
        return offsets[key + 1] - offsets[key];
    }

    public void add(KeyBytes other, int key) {
        int count = other.length(key);
        makeRoom(count);
        System.arraycopy(other.bytes, other.offsets[key], bytes, length, count);
        length += count;
        endKey();
    }

    /** Some keys, given in ascending order. */
    public KeyBytes keep(int[] keys) {
        if (keys.length == size) {
            return this;
        }
        KeyBytes kept = new KeyBytes(keys.length);
        for (int key : keys) {
            kept.add(this, key);
        }
        return kept;
    }

    public int compare(int key, KeyBytes other, int otherKey) {
        return Arrays.compareUnsigned(
                bytes,
                offsets[key],
                offsets[key + 1],
                other.bytes,
                other.offsets[otherKey],
                other.offsets[otherKey + 1]);
    }

    public boolean same(int key, KeyBytes other, int otherKey) {
        return Arrays.equals(
                bytes,
                offsets[key],
                offsets[key + 1],
                other.bytes,
                other.offsets[otherKey],
                other.offsets[otherKey + 1]);
    }

    /** Eight bytes of a key, with zeros past its end, as a number that compares as they do when unsigned. */
    public long word(int key, int skipped) {
        int start = offsets[key] + skipped;
        int count = Math.min(Long.BYTES, offsets[key + 1] - start);
        long word = 0;
        for (int index = 0; index < count; index++) {
            word |= (bytes[start + index] & 0xFFL) << (56 - 8 * index);
        }
        return word;
    }

    /** For each key one of so many parts, the same in every process. */
    public byte[] parts(int count) {
        byte[] parts = new byte[size];
        for (int key = 0; key < size; key++) {
            parts[key] = (byte) ((Integer.toUnsignedLong(hash(key, MIX)) * count) >>> Integer.SIZE);
        }
        return parts;
    }

    int firstByte(int key) {
        return bytes[offsets[key]];
    }

    int hash(int key, long seed) {
        long hash = seed;
        for (int skipped = 0; skipped < length(key); skipped += Long.BYTES) {
            hash = (hash ^ word(key, skipped)) * MIX;
            hash = (hash ^ (hash >>> 32)) * MIX;
            hash ^= hash >>> 29;
        }
        return (int) ((hash * MIX) >>> 32);
    }

    void makeRoom(int count) {
        if (count > bytes.length - length) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), length + length / 2));
        }
    }

    void put(int value) {
        makeRoom(1);
        bytes[length++] = (byte) value;
    }

    void endKey() {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, size + size / 2 + 2);
        }
        offsets[++size] = length;
    }

    void clear() {
        size = 0;
        length = 0;
    }
}
