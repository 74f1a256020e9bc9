package io.stagecoach.jdbc.mysql;

import io.stagecoach.jdbc.mysql.ColumnType.Sort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/** Fits columns into what InnoDB allows for a key and for a row. */
final class RowRoom {
    private static final int KEY_BYTES = 3072;
    private static final int ROW_BYTES = 65_535;

    /** Half a page, less a row's own fields. */
    private static final int PAGE_BYTES = 8000;

    /** A column that may be longer than this can be kept off the page, and leaves a reference there. */
    private static final int ALWAYS_IN_PAGE = 255;

    private static final int REFERENCE_IN_PAGE = 41;
    private static final int REFERENCE_IN_ROW = 12;

    /** A length and a NULL flag. */
    private static final int OVERHEAD = 3;

    private RowRoom() {}

    /**
     * Bounds the key's strings so that they fit together, and keeps distinct texts distinct.
     *
     * @param key places among the types
     * @param exact the collation under which no two texts are equal
     */
    static void fitKey(List<ColumnType> types, List<Integer> key, String exact) {
        List<Integer> shortestFirst = new ArrayList<>(key);
        shortestFirst.sort(Comparator.comparingLong(place -> types.get(place).bytes()));
        long room = KEY_BYTES;
        int left = key.size();
        for (int place : shortestFirst) {
            ColumnType type = types.get(place);
            long share = room / left--;
            if (type.bytes() > share && type.sort() != Sort.FIXED) {
                type = type.sort() == Sort.BINARY
                        ? new ColumnType("varbinary(" + share + ")", share, Sort.BINARY)
                        : ColumnType.varchar(share / ColumnType.CHARACTER);
            }
            types.set(place, type.sort() == Sort.TEXT ? type.followedBy(" COLLATE " + exact) : type);
            room -= type.bytes();
        }
    }

    /** Makes the longest strings outside the key unbounded, which takes them out of the row, until the rest fit. */
    static void fitRow(List<ColumnType> types, List<Integer> key) {
        fit(types, key, ROW_BYTES, bytes -> bytes == ColumnType.UNBOUNDED ? REFERENCE_IN_ROW : bytes);
        fit(types, key, PAGE_BYTES, bytes -> bytes > ALWAYS_IN_PAGE ? REFERENCE_IN_PAGE : bytes);
    }

    private static void fit(List<ColumnType> types, List<Integer> key, long room, LongUnaryOperator cost) {
        long used = types.stream()
                .mapToLong(type -> cost.applyAsLong(type.bytes()) + OVERHEAD)
                .sum();
        List<Integer> costliestFirst = IntStream.range(0, types.size())
                .filter(place -> types.get(place).sort() == Sort.TEXT && !key.contains(place))
                .boxed()
                .sorted(Comparator.comparingLong(
                        place -> -cost.applyAsLong(types.get(place).bytes())))
                .toList();
        for (int place : costliestFirst) {
            long saved = cost.applyAsLong(types.get(place).bytes()) - cost.applyAsLong(ColumnType.UNBOUNDED);
            if (used > room && saved > 0) {
                types.set(place, ColumnType.LONG_TEXT);
                used -= saved;
            }
        }
    }
}
