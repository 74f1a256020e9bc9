package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import java.util.Arrays;

/** Bytes on their way to the server; numbers go most significant byte first. */
public final class CopyBuffer {
    private byte[] bytes;
    private int size;

    public CopyBuffer(int capacity) {
        bytes = new byte[capacity];
    }

    static int shortAt(byte[] bytes, int position) {
        return bytes[position] << 8 | (bytes[position + 1] & 0xFF);
    }

    static int intAt(byte[] bytes, int position) {
        return shortAt(bytes, position) << 16 | (shortAt(bytes, position + 2) & 0xFFFF);
    }

    static long longAt(byte[] bytes, int position) {
        return (long) intAt(bytes, position) << 32 | (intAt(bytes, position + 4) & 0xFFFFFFFFL);
    }

    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    void truncate(int smaller) {
        size = smaller;
    }

    /** Adds bytes that are yet to be set, and returns the new size. */
    public int skip(int count) {
        if (count > bytes.length - size) {
            grow(count);
        }
        size += count;
        return size;
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
    }

    void setShort(int position, int value) {
        bytes[position] = (byte) (value >> 8);
        bytes[position + 1] = (byte) value;
    }

    private void setInt(int position, int value) {
        setShort(position, value >> 16);
        setShort(position + 2, value);
    }

    void putByte(int value) {
        int position = skip(1) - 1;
        bytes[position] = (byte) value;
    }

    void putShort(int value) {
        setShort(skip(2) - 2, value);
    }

    void putInt(int value) {
        setInt(skip(4) - 4, value);
    }

    void putLong(long value) {
        int position = skip(8) - 8;
        setInt(position, (int) (value >> 32));
        setInt(position + 4, (int) value);
    }

    void putBytes(byte[] more) {
        putBytes(more, 0, more.length);
    }

    void putBytes(byte[] more, int from, int to) {
        int position = size;
        skip(to - from);
        System.arraycopy(more, from, bytes, position, to - from);
    }

    /** Adds the bytes of a column's packed text or bytes. */
    void putBytes(Column column, int row) {
        int position = size;
        skip(column.length(row));
        column.copyBytes(row, bytes, position);
    }
}
