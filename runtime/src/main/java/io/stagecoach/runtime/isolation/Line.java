package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Batch;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.state.ByteSink;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/**
 * A connection that carries frames, each behind its length; for one thread at a time. It never blocks in the channel,
 * which an interrupt would close.
 */
final class Line implements Closeable {
    static final int MAX_FRAME_BYTES = 128 << 20;

    private static final int FIRST_BYTES = 8 << 10;
    private static final int KEPT_BYTES = 4 << 20;
    /** The JDK copies all that it is handed before each attempt to write. */
    private static final int CHUNK_BYTES = 128 << 10;

    private static final int POLL_MILLIS = 100;

    /** Decides how long a thread waits for the other side. */
    interface Patience {
        /** Called before each frame and after each pause. It throws to give up. */
        void check(long waitedNanos);
    }

    /** The connection has ended, or what came over it makes no sense. */
    static final class Broken extends RuntimeException {
        private static final long serialVersionUID = 1;

        final boolean damaged;

        Broken(boolean damaged, String message, @Nullable Throwable cause) {
            super(message, cause);
            this.damaged = damaged;
        }
    }

    /** Its place among the connections to its socket. */
    final int number;

    @Nullable
    Patience patience;

    /** The last exception that this side has thrown to the other, and the last that it has had from there. */
    @Nullable
    Throwable thrown;

    @Nullable
    Throwable caught;

    private final SocketChannel channel;
    private final Selector selector;
    private final SelectionKey key;
    private ByteBuffer incoming = ByteBuffer.allocate(FIRST_BYTES);
    private @Nullable ByteSink spare;

    Line(SocketChannel channel, int number) throws IOException {
        this.channel = channel;
        this.number = number;
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.SO_SNDBUF, Batch.FULL_BYTES);
        selector = Selector.open();
        key = channel.register(selector, 0);
    }

    static StageException tooLarge(String what, long limit) {
        return new StageException(
                "too-large", what + " can't pass to or from an isolated library; the limit is " + limit);
    }

    /** An empty frame, for {@link #send}. */
    ByteSink newFrame() {
        ByteSink frame = spare == null ? new ByteSink(FIRST_BYTES) : spare;
        spare = null;
        frame.clear();
        frame.putInt(0);
        return frame;
    }

    void send(ByteSink frame) {
        ByteBuffer bytes = frame.written();
        int length = bytes.remaining() - Integer.BYTES;
        if (length > MAX_FRAME_BYTES) {
            throw tooLarge("a message of " + length + " bytes", MAX_FRAME_BYTES);
        }
        transfer(bytes.putInt(0, length), bytes.limit(), SelectionKey.OP_WRITE, System.nanoTime());
        spare = bytes.capacity() <= KEPT_BYTES ? frame : null;
    }

    /** The next frame, which is valid until this is called again. */
    ByteBuffer receive() {
        long since = System.nanoTime();
        ByteBuffer frame = incoming.clear();
        transfer(frame, Integer.BYTES, SelectionKey.OP_READ, since);
        int length = frame.getInt(0);
        if (length < 1 || length > MAX_FRAME_BYTES) {
            throw new Broken(true, "a message has " + length + " bytes; the limit is " + MAX_FRAME_BYTES, null);
        }
        frame.clear();
        // Memory is taken as the bytes arrive, not on the word of the length.
        while (frame.position() < length) {
            if (frame.position() == frame.capacity()) {
                frame = ByteBuffer.allocate(Math.min(4 * frame.capacity(), Math.max(length, KEPT_BYTES)))
                        .put(frame.flip());
            }
            transfer(frame, Math.min(length, frame.capacity()), SelectionKey.OP_READ, since);
        }
        if (frame.capacity() <= KEPT_BYTES) {
            incoming = frame;
        }
        return frame.flip();
    }

    private void transfer(ByteBuffer bytes, int end, int operation, long since) {
        try {
            while (bytes.position() < end) {
                if (patience != null) {
                    patience.check(System.nanoTime() - since);
                }
                bytes.limit(Math.min(end, bytes.position() + CHUNK_BYTES));
                int moved = operation == SelectionKey.OP_READ ? channel.read(bytes) : channel.write(bytes);
                if (moved < 0) {
                    throw new EOFException();
                } else if (moved == 0) {
                    pause(operation);
                }
            }
        } catch (IOException | ClosedSelectorException | CancelledKeyException e) {
            throw new Broken(false, "the connection has ended", e);
        }
    }

    private void pause(int operation) throws IOException {
        key.interestOps(operation);
        boolean interrupted = Thread.interrupted();
        try {
            selector.select(patience == null ? 0 : POLL_MILLIS);
            selector.selectedKeys().clear();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        try (channel) {
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
