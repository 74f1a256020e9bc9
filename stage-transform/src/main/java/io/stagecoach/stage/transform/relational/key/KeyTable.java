package io.stagecoach.stage.transform.relational.key;

import java.util.concurrent.ThreadLocalRandom;

/** Numbers distinct keys from 0, in the order in which they are first added. */
public final class KeyTable {
    public static final int MISSING = -1;

    private static final int MAX_KEYS = 1 << 28;
    private static final int MAX_KEY_BYTES = 1 << 30;

    /** Differs between tables, so that no input can be made to collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    private final KeyBytes known;

    /** A key's hash above its number plus one; zero where there is none. */
    private long[] slots;

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the reads that fill the cache.
    private int touched;

    public KeyTable(int expectedKeys) {
        known = new KeyBytes(expectedKeys);
        slots = new long[Integer.highestOneBit(Math.max(8, expectedKeys + expectedKeys / 2)) * 2];
    }

    public int size() {
        return known.size();
    }

    public long byteSize() {
        return known.byteSize() + 8L * slots.length;
    }

    /** Whether the table is so near the limits of an array that it must take no further batch. */
    public boolean isFull() {
        return size() >= MAX_KEYS || known.length >= MAX_KEY_BYTES;
    }

    /** The number of each key, which is added if it is new. */
    public int[] add(KeyBytes keys) {
        while (3L * (size() + keys.size()) > 2L * slots.length) {
            grow();
        }
        return number(keys, true);
    }

    /** The number of each key, or {@link #MISSING}. */
    public int[] find(KeyBytes keys) {
        return number(keys, false);
    }

    private int[] number(KeyBytes keys, boolean adding) {
        int[] numbers = new int[keys.size()];
        for (int key = 0; key < numbers.length; key++) {
            numbers[key] = keys.hash(key, seed);
        }
        long[] seen = readSlots(numbers);
        touchKeys(seen);
        for (int key = 0; key < numbers.length; key++) {
            int hash = numbers[key];
            numbers[key] = holds(seen[key], keys, key, hash) ? (int) seen[key] - 1 : probe(keys, key, hash, adding);
        }
        return numbers;
    }

    /** The slot that each hash most likely means. In a short loop of their own, the cache misses overlap. */
    private long[] readSlots(int[] hashes) {
        int mask = slots.length - 1;
        long[] seen = new long[hashes.length];
        for (int key = 0; key < hashes.length; key++) {
            seen[key] = slots[hashes[key] & mask];
        }
        for (int key = 0; key < hashes.length; key++) {
            for (int place = hashes[key]; seen[key] != 0 && (int) (seen[key] >>> 32) != hashes[key]; ) {
                seen[key] = slots[++place & mask];
            }
        }
        return seen;
    }

    /** Draws the keys of those slots into the cache, in the same way. */
    private void touchKeys(long[] seen) {
        int sum = 0;
        for (long slot : seen) {
            sum += slot == 0 ? 0 : known.firstByte((int) slot - 1);
        }
        touched = sum;
    }

    private boolean holds(long slot, KeyBytes keys, int key, int hash) {
        return (int) (slot >>> 32) == hash && slot != 0 && known.same((int) slot - 1, keys, key);
    }

    private int probe(KeyBytes keys, int key, int hash, boolean adding) {
        int mask = slots.length - 1;
        int place = hash & mask;
        for (; slots[place] != 0; place = (place + 1) & mask) {
            if (holds(slots[place], keys, key, hash)) {
                return (int) slots[place] - 1;
            }
        }
        if (!adding) {
            return MISSING;
        }
        known.add(keys, key);
        slots[place] = ((long) hash << 32) | size();
        return size() - 1;
    }

    private void grow() {
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long slot : slots) {
            if (slot != 0) {
                int place = (int) (slot >>> 32) & mask;
                while (larger[place] != 0) {
                    place = (place + 1) & mask;
                }
                larger[place] = slot;
            }
        }
        slots = larger;
    }
}
