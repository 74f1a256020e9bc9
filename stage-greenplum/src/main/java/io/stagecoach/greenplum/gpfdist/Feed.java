package io.stagecoach.greenplum.gpfdist;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one statement, in blocks that each go to whichever segment is ready for one.
 *
 * <p>A stream is a series of frames: a letter, a length and that many bytes. Only an empty data frame ends it, so a
 * segment whose stream is cut fails the statement.
 */
final class Feed {
    static final int MOST_WAITING_BLOCKS = 8;

    /** Of blocks that wait or are being written. One that is larger goes alone. */
    static final long MOST_BYTES = 16L << 20;

    private static final int SECRET_BYTES = 16;
    private static final int FRAME_HEAD = 1 + Integer.BYTES;
    private static final byte[] END = {'D', 0, 0, 0, 0};

    private final String secret;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition hasRoom = lock.newCondition();
    private final Condition hasBlock = lock.newCondition();
    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private final Set<String> segments = new HashSet<>();
    private long bytes;
    private boolean ended;
    private volatile boolean asked;
    private volatile boolean broken;
    private volatile boolean closed;

    Feed(SecureRandom random) {
        byte[] drawn = new byte[SECRET_BYTES];
        random.nextBytes(drawn);
        secret = HexFormat.of().formatHex(drawn);
    }

    /**
     * Frames whole lines. The empty file name makes a segment finish the block before, which keeps its line count right.
     *
     * @param firstLine the number of the first among the statement's, from 1
     */
    static byte[] block(byte[] lines, int length, long firstLine) {
        byte[] block = new byte[3 * FRAME_HEAD + Long.BYTES + length];
        ByteBuffer frames = ByteBuffer.wrap(block);
        frames.put((byte) 'F').putInt(0);
        frames.put((byte) 'L').putInt(Long.BYTES).putLong(firstLine);
        frames.put((byte) 'D').putInt(length).put(lines, 0, length);
        return block;
    }

    /** What a request must name. Whoever knows it can take rows. */
    String path() {
        return "/" + secret;
    }

    String mask(String text) {
        return text.replace(secret, "****");
    }

    /** Adds a block, unless there is no room for it within the time or the feed is closed. */
    boolean offer(byte[] block, Duration patience) throws InterruptedException {
        lock.lock();
        try {
            long left = patience.toNanos();
            while (!closed && !fits(block) && left > 0) {
                left = hasRoom.awaitNanos(left);
            }
            if (closed || !fits(block)) {
                return false;
            }
            waiting.add(block);
            bytes += block.length;
            hasBlock.signal();
            return true;
        } finally {
            lock.unlock();
        }
    }

    private boolean fits(byte[] block) {
        return bytes == 0 || (waiting.size() < MOST_WAITING_BLOCKS && bytes + block.length <= MOST_BYTES);
    }

    /** Says that every block has been added. */
    void end() {
        change(() -> ended = true);
    }

    /** Gives up the blocks that are left, and cuts each stream that has not ended. */
    void close() {
        change(() -> closed = true);
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            hasBlock.signalAll();
            hasRoom.signalAll();
        } finally {
            lock.unlock();
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** Whether any segment has come. */
    boolean isAsked() {
        return asked;
    }

    /** Whether a segment's connection has failed, so that rows may be lost. */
    boolean isBroken() {
        return broken;
    }

    /** Lets each segment that knows the path in once. */
    boolean admits(String path, String segment) {
        lock.lock();
        try {
            boolean admitted = MessageDigest.isEqual(path().getBytes(US_ASCII), path.getBytes(US_ASCII))
                    && !closed
                    && segments.add(segment);
            asked = !segments.isEmpty();
            return admitted;
        } finally {
            lock.unlock();
        }
    }

    /** Writes a segment's share of the blocks, and the end unless rows were lost. */
    void serve(OutputStream segment) throws IOException, InterruptedException {
        try {
            for (byte[] block = next(0); block != null; block = next(block.length)) {
                segment.write(block);
            }
            if (!closed) {
                segment.write(END);
            }
        } catch (IOException | InterruptedException e) {
            broken = true;
            throw e;
        }
    }

    /**
     * A segment also hangs up when it refuses a row. The others are then kept waiting rather than cut, so that its error
     * is the one that the statement reports.
     */
    private byte @Nullable [] next(int written) throws InterruptedException {
        lock.lock();
        try {
            bytes -= written;
            hasRoom.signal();
            while (!closed && (broken || (waiting.isEmpty() && !ended))) {
                hasBlock.await();
            }
            hasRoom.signal();
            return closed ? null : waiting.poll();
        } finally {
            lock.unlock();
        }
    }
}
