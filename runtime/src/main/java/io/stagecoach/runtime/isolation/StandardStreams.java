package io.stagecoach.runtime.isolation;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** The parent's standard streams, as stages in the child read and write them. */
final class StandardStreams {
    private static final int BUFFER_BYTES = 64 << 10;

    final InputStream input = new Input();
    final OutputStream output = new Output();

    private final Protocol.Parent parent;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

    StandardStreams(Protocol.Parent parent) {
        this.parent = parent;
    }

    /** Hands the parent what has been written, as if there were no buffer here. */
    synchronized void drain() throws IOException {
        if (unsent.size() > 0) {
            byte[] bytes = unsent.toByteArray();
            unsent.reset();
            parent.write(bytes);
        }
    }

    private final class Input extends InputStream {
        private ByteBuffer unread = ByteBuffer.allocate(0);

        @Override
        public synchronized int read() throws IOException {
            return fill() ? Byte.toUnsignedInt(unread.get()) : -1;
        }

        @Override
        public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int count = Math.min(length, unread.remaining());
            unread.get(bytes, offset, count);
            return count;
        }

        @Override
        public synchronized int available() {
            return unread.remaining();
        }

        private boolean fill() throws IOException {
            if (!unread.hasRemaining()) {
                unread = ByteBuffer.wrap(parent.read());
            }
            return unread.hasRemaining();
        }
    }

    private final class Output extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            synchronized (StandardStreams.this) {
                for (int done = 0; done < length; done += BUFFER_BYTES) {
                    unsent.write(bytes, offset + done, Math.min(BUFFER_BYTES, length - done));
                    if (unsent.size() >= BUFFER_BYTES) {
                        drain();
                    }
                }
            }
        }

        @Override
        public void flush() throws IOException {
            drain();
            parent.flush();
        }
    }
}
