package io.stagecoach.runtime.state;

import java.nio.ByteBuffer;

/** A buffer that grows as it is written, and the means to read its counted items back; for one thread. */
public final class ByteSink {
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

    private ByteBuffer buffer;

    public ByteSink(int capacity) {
        buffer = ByteBuffer.allocate(capacity);
    }

    /** The buffer itself, with room for so many more bytes. It is valid until the next write through this sink. */
    public ByteBuffer room(long bytes) {
        if (bytes > buffer.remaining()) {
            long needed = buffer.position() + bytes;
            int capacity = Math.toIntExact(Math.max(needed, Math.min(MAX_ARRAY, 2L * buffer.capacity())));
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }

    public void putByte(int value) {
        room(1).put((byte) value);
    }

    public void putInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    public void putLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Writes the bytes after their count. */
    public void putBytes(byte[] bytes) {
        putInt(bytes.length);
        room(bytes.length).put(bytes);
    }

    /** A view of all that has been written. */
    public ByteBuffer written() {
        return buffer.duplicate().flip();
    }

    public byte[] toArray() {
        byte[] bytes = new byte[buffer.position()];
        buffer.get(0, bytes);
        return bytes;
    }

    public void clear() {
        buffer.clear();
    }

    /** Reads what {@link #putBytes} wrote. */
    public static byte[] getBytes(ByteBuffer in) {
        byte[] bytes = new byte[getCount(in)];
        in.get(bytes);
        return bytes;
    }

    /** Reads a count of items that take a byte or more each, and refuses one that the bytes left can't hold. */
    public static int getCount(ByteBuffer in) {
        int count = in.getInt();
        if (count < 0 || count > in.remaining()) {
            throw new IllegalArgumentException("a length is more than the bytes that follow it");
        }
        return count;
    }
}
