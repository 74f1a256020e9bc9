package io.stagecoach.formats;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Searches text eight bytes at a time; for one thread. Subtracting from each byte of a word borrows into the high bit of
 * just those that are too small, up to the first of them.
 */
final class Words {
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long ABOVE_LINE_BREAKS = ONES * ('\r' + 1);

    private ByteBuffer words = ByteBuffer.allocate(0);

    /** Has the searches look at this text. */
    void use(byte[] text) {
        if (words.array() != text) {
            words = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    /**
     * The place of the next byte that is {@code wanted}, a line break or a lower control character. There must be one,
     * with room for a word at it.
     */
    int find(int from, int wanted) {
        long pattern = ONES * (wanted & 0xFF);
        for (int at = from; ; at += Long.BYTES) {
            long word = words.getLong(at);
            long difference = word ^ pattern;
            long hits = (((difference - ONES) & ~difference) | ((word - ABOVE_LINE_BREAKS) & ~word)) & HIGH_BITS;
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
    }

    /** The same for two wanted bytes. */
    int find(int from, int wanted, int alsoWanted) {
        long first = ONES * (wanted & 0xFF);
        long second = ONES * (alsoWanted & 0xFF);
        for (int at = from; ; at += Long.BYTES) {
            long word = words.getLong(at);
            long one = word ^ first;
            long other = word ^ second;
            long hits = ((one - ONES) & ~one) | ((other - ONES) & ~other) | ((word - ABOVE_LINE_BREAKS) & ~word);
            if ((hits & HIGH_BITS) != 0) {
                return at + (Long.numberOfTrailingZeros(hits & HIGH_BITS) >>> 3);
            }
        }
    }

    /** Skips ASCII that stands for itself in a JSON string. It stops short where less than a word is left. */
    int skipPlainAscii(int from, int end) {
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = words.getLong(at);
            long quotes = word ^ (ONES * '"');
            long escapes = word ^ (ONES * '\\');
            long hits = ((quotes - ONES) | (escapes - ONES) | (word - ONES * ' ') | word) & HIGH_BITS;
            if (hits != 0) {
                return at + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        return at;
    }
}
