package io.stagecoach.runtime.install;

import java.io.IOException;
import java.io.InputStream;

/** Counts what is read, and fails past an allowance, since a tar reader keeps headers of any size in memory. */
final class RationedInput extends InputStream {
    private final InputStream in;
    private long position;
    private long end;

    RationedInput(InputStream in) {
        this.in = in;
    }

    /** Lets this many more bytes be read, in place of what was allowed before. */
    void allow(long bytes) {
        end = position + bytes;
    }

    long position() {
        return position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        position += Math.max(count, 0);
        if (position > end) {
            throw new IOException("a header or its padding is too long");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
