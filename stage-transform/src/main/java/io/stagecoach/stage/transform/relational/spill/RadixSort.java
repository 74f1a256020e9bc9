package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.stage.transform.relational.key.KeyBytes;
import java.util.Arrays;
import java.util.List;

/** Orders rows by their keys, eight bytes at a time. Rows with equal keys keep their order. */
final class RadixSort {
    private static final int FEW = 40;
    private static final int DIGITS = 256;

    private final KeyBytes[] keys;
    private final Room room;
    private final long[] places;
    private final long[] words;
    private final long[] sparePlaces;
    private final long[] spareWords;
    private final int[] counts = new int[DIGITS];

    /** Ranges that are yet to be sorted, each as its start, its end and the bytes that its keys share. */
    private int[] pending = new int[48];

    private int pendingSize;

    private RadixSort(List<KeyBytes> keys, int rows, Room room) {
        this.keys = keys.toArray(new KeyBytes[0]);
        this.room = room;
        places = new long[rows];
        words = new long[rows];
        sparePlaces = new long[rows];
        spareWords = new long[rows];
    }

    /** The rows in order, each as its batch's number above its own. */
    static long[] order(List<KeyBytes> keys, int rows, Room room) {
        RadixSort sort = new RadixSort(keys, rows, room);
        int next = 0;
        for (int batch = 0; batch < keys.size(); batch++) {
            next = sort.list(batch, next);
        }
        sort.run();
        return sort.places;
    }

    private int list(int batch, int start) {
        for (int row = 0; row < keys[batch].size(); row++) {
            places[start + row] = ((long) batch << 32) | row;
        }
        return start + keys[batch].size();
    }

    private void run() {
        push(0, places.length, 0);
        while (pendingSize > 0) {
            pendingSize -= 3;
            sort(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
        }
    }

    private void push(int from, int to, int shared) {
        if (pendingSize == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingSize);
        }
        pending[pendingSize++] = from;
        pending[pendingSize++] = to;
        pending[pendingSize++] = shared;
    }

    private void sort(int from, int to, int shared) {
        long varying = load(from, to, shared);
        if (to - from <= FEW) {
            insertionSort(from, to);
        } else {
            byDigits(from, to, varying);
        }
        pushTies(from, to, shared + Long.BYTES);
    }

    /** Reads the words, and returns the bits in which they differ. */
    private long load(int from, int to, int shared) {
        long varying = 0;
        for (int index = from; index < to; index++) {
            words[index] = keys[(int) (places[index] >>> 32)].word((int) places[index], shared);
            varying |= words[index] ^ words[from];
        }
        return varying;
    }

    /** Splits the range by its highest digit that varies, so that the parts soon fit in the cache. */
    private void byDigits(int from, int to, long varying) {
        if (varying == 0) {
            return;
        }
        if (to - from > 1 << 16) {
            room.checkCancelled();
        }
        int shift = Math.max(0, 56 - Long.numberOfLeadingZeros(varying));
        count(from, to, shift);
        scatter(from, to, shift);
        int start = from;
        for (int end : counts.clone()) {
            if (end - start <= FEW) {
                insertionSort(start, end);
            } else {
                byDigits(start, end, varying(start, end));
            }
            start = end;
        }
    }

    private long varying(int from, int to) {
        long varying = 0;
        for (int index = from; index < to; index++) {
            varying |= words[index] ^ words[from];
        }
        return varying;
    }

    /** Finds where the rows with each digit start. */
    private void count(int from, int to, int shift) {
        Arrays.fill(counts, 0);
        for (int index = from; index < to; index++) {
            counts[(int) (words[index] >>> shift) & (DIGITS - 1)]++;
        }
        int start = from;
        for (int digit = 0; digit < DIGITS; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
    }

    private void scatter(int from, int to, int shift) {
        for (int index = from; index < to; index++) {
            int target = counts[(int) (words[index] >>> shift) & (DIGITS - 1)]++;
            spareWords[target] = words[index];
            sparePlaces[target] = places[index];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(sparePlaces, from, places, from, to - from);
    }

    private void insertionSort(int from, int to) {
        for (int index = from + 1; index < to; index++) {
            long word = words[index];
            long place = places[index];
            int gap = index;
            for (; gap > from && words[gap - 1] + Long.MIN_VALUE > word + Long.MIN_VALUE; gap--) {
                words[gap] = words[gap - 1];
                places[gap] = places[gap - 1];
            }
            words[gap] = word;
            places[gap] = place;
        }
    }

    /** No key starts another, so where one of several tied keys has ended, they all have. */
    private void pushTies(int from, int to, int shared) {
        int start = from;
        for (int index = from + 1; index <= to; index++) {
            if (index == to || words[index] != words[start]) {
                if (index - start > 1 && keys[(int) (places[start] >>> 32)].length((int) places[start]) > shared) {
                    push(start, index, shared);
                }
                start = index;
            }
        }
    }
}
