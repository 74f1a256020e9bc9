package io.stagecoach.stage.hbase;

import org.apache.hbase.thirdparty.com.google.common.hash.HashFunction;
import org.apache.hbase.thirdparty.com.google.common.hash.Hashing;

/** Remembers which keys have been written, at least the last half million, as hashes in at most 16 MB. */
final class RecentKeys {
    private static final int MAX_SLOTS = 1 << 20;
    private static final long LIVE = 1;
    private static final HashFunction HASH = Hashing.farmHashFingerprint64();

    /** Open addressing. A slot holds a hash whose lowest bit says whether the key was last put or deleted. */
    private long[] current = new long[1 << 10];

    private long[] older = new long[1];
    private int size;

    /** Notes a put or a delete, and returns whether the key's change before it was a put. */
    boolean note(byte[] key, boolean put) {
        long hash = (HASH.hashBytes(key).asLong() & ~LIVE) | 2;
        int slot = slotOf(current, hash);
        boolean known = current[slot] != 0;
        long before = known ? current[slot] : older[slotOf(older, hash)];
        current[slot] = put ? hash | LIVE : hash;
        if (!known && ++size == current.length / 2) {
            makeRoom();
        }
        return (before & LIVE) != 0;
    }

    private void makeRoom() {
        long[] full = current;
        current = new long[Math.min(MAX_SLOTS, 4 * full.length)];
        if (full.length == MAX_SLOTS) {
            older = full;
            size = 0;
            return;
        }
        for (long entry : full) {
            if (entry != 0) {
                current[slotOf(current, entry & ~LIVE)] = entry;
            }
        }
    }

    private static int slotOf(long[] slots, long hash) {
        int slot = (int) (hash >>> Integer.SIZE) & (slots.length - 1);
        while (slots[slot] != 0 && (slots[slot] & ~LIVE) != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
