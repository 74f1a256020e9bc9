package io.stagecoach.stage.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Reads and recognises ranges of a file. */
final class Bytes {
    private static final int CHUNK = 1 << 16;
    private static final int ANCHOR = 4096;

    private Bytes() {}

    /** The bytes in a small range, or as many of them as there are. */
    static byte[] read(FileChannel channel, long from, long to) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(to - from));
        int count = 0;
        while (bytes.hasRemaining() && count >= 0) {
            count = channel.read(bytes, from + bytes.position());
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    static long checksum(FileChannel channel, long from, long to) throws IOException {
        CRC32 sum = new CRC32();
        for (long at = from; at < to; at += CHUNK) {
            sum.update(read(channel, at, Math.min(to, at + CHUNK)));
        }
        return sum.getValue();
    }

    /** A checksum of what comes just before a place, which tells a file from another that took its name. */
    static long anchor(FileChannel channel, long place) throws IOException {
        return checksum(channel, Math.max(0, place - ANCHOR), place);
    }

    /** How many bytes of {@code file}, from {@code start} on, are the first bytes of {@code other}. */
    static long commonLength(FileChannel file, long start, FileChannel other) throws IOException {
        for (long at = 0; ; at += CHUNK) {
            byte[] ours = read(other, at, at + CHUNK);
            int mismatch = Arrays.mismatch(read(file, start + at, start + at + CHUNK), ours);
            if (mismatch >= 0 || ours.length < CHUNK) {
                return at + (mismatch < 0 ? ours.length : mismatch);
            }
        }
    }
}
