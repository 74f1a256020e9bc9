package io.stagecoach.stage.transform.fuzzy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Counts the edits between a short word and others; for one thread. A column of the usual table is kept as bits that
 * say where it rises and falls, so each character takes a few operations (Myers, with Hyyrö's term for swaps).
 */
final class Edits {
    static final int MAX_LENGTH = Long.SIZE;

    private static final int SLOTS = 256;

    /** A hash table from the word's code points to the places that they have in it. */
    private final int[] points = new int[SLOTS];

    private final long[] places = new long[SLOTS];
    private @Nullable Word current;

    /** @param word of 1 to {@link #MAX_LENGTH} characters. It pays to give the same one many times in a row */
    @SuppressWarnings("ReferenceEquality")
    int between(Word word, Word other, boolean swaps) {
        if (word != current) {
            current = word;
            Arrays.fill(places, 0);
            for (int place = 0; place < word.length(); place++) {
                int slot = slotOf(word.points[place]);
                points[slot] = word.points[place];
                places[slot] |= 1L << place;
            }
        }
        int last = word.length() - 1;
        long distance = word.length();
        long rises = -1;
        long falls = 0;
        long level = 0;
        long equalBefore = 0;
        for (int point : other.points) {
            long equal = places[slotOf(point)];
            long swapped = swaps ? ((~level & equal) << 1) & equalBefore : 0;
            level = (((equal & rises) + rises) ^ rises) | equal | falls | swapped;
            long grows = falls | ~(level | rises);
            long shrinks = level & rises;
            distance += ((grows >>> last) & 1) - ((shrinks >>> last) & 1);
            grows = (grows << 1) | 1;
            rises = (shrinks << 1) | ~(level | grows);
            falls = level & grows;
            equalBefore = equal;
        }
        return (int) distance;
    }

    private int slotOf(int point) {
        int slot = point & (SLOTS - 1);
        while (points[slot] != point && places[slot] != 0) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        return slot;
    }
}
