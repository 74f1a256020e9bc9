package io.stagecoach.stage.transform.relational.join;

import io.stagecoach.api.Batch;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import io.stagecoach.stage.transform.relational.key.KeyTable;
import io.stagecoach.stage.transform.relational.spill.Allowance;
import io.stagecoach.stage.transform.relational.spill.Backlog;
import io.stagecoach.stage.transform.relational.spill.Keyed;
import io.stagecoach.stage.transform.relational.spill.Picks;
import io.stagecoach.stage.transform.relational.spill.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Matches rows as they come against a side input that is in memory. */
final class HashMatch {
    /** What the index takes for a row, beside its key. */
    private static final long BYTES_A_ROW = 64;

    private static final int MAX_ROWS = 1 << 28;
    private static final int NONE = -1;

    private final Rules rules;
    private final KeyPairs keys;
    private final Shelf shelf = new Shelf();
    private final KeyTable table;
    private final Pairs pairs;

    /** Side rows are numbered through their batches. For each: its batch, its place there, and its key's number. */
    private final int[] batchOf;

    private final int[] rowOf;
    private final int[] keyOf;

    /** For each key, its first row; and for each row, the next with its key. */
    private final int[] first;

    private final int[] next;
    private final boolean[] matched;
    private int rows;

    /** Whether no key has a second row to be paired with. */
    private boolean single = true;

    private HashMatch(int sideRows, Rules rules, KeyPairs keys, Results results, Consumer<Batch> out) {
        this.rules = rules;
        this.keys = keys;
        table = new KeyTable(sideRows);
        pairs = new Pairs(new Picks(shelf, Pairs.MAX_BYTES), new Picks(shelf, Batch.FULL_BYTES), results, out);
        batchOf = new int[sideRows];
        rowOf = new int[sideRows];
        keyOf = new int[sideRows];
        first = new int[sideRows];
        next = new int[sideRows];
        matched = new boolean[sideRows];
    }

    /** Indexes the side input; null if it and its index don't fit in memory. */
    static @Nullable HashMatch of(
            Backlog side, Allowance allowance, Rules rules, KeyPairs keys, Results results, Consumer<Batch> out) {
        if (!side.isInMemory()) {
            return null;
        }
        List<Batch> batches = new ArrayList<>();
        side.forEach(batches::add);
        long rows = batches.stream().mapToLong(Batch::size).sum();
        if (rows > MAX_ROWS || !allowance.add(BYTES_A_ROW * rows)) {
            return null;
        }
        HashMatch match = new HashMatch((int) rows, rules, keys, results, out);
        for (Batch batch : batches) {
            KeyBytes batchKeys = keys.ofSide(batch);
            if (!allowance.add(batchKeys.byteSize()) || match.table.isFull()) {
                return null;
            }
            match.index(batch, batchKeys);
        }
        match.link();
        return match;
    }

    private void index(Batch batch, KeyBytes batchKeys) {
        System.arraycopy(table.add(batchKeys), 0, keyOf, rows, batch.size());
        Arrays.fill(batchOf, rows, rows + batch.size(), shelf.add(batch));
        for (int row = 0; row < batch.size(); row++) {
            rowOf[rows++] = row;
        }
    }

    private void link() {
        Arrays.fill(first, NONE);
        for (int row = rows - 1; row >= 0; row--) {
            int later = first[keyOf[row]];
            if (later == NONE || rules.take() != Rules.Take.LAST) {
                first[keyOf[row]] = row;
                next[row] = rules.take() == Rules.Take.FIRST ? NONE : later;
                single &= next[row] == NONE;
            }
        }
    }

    void match(Keyed block) {
        Batch batch = block.rows();
        int[] numbers = table.find(block.keys());
        if (single && matchAtOnce(batch, numbers)) {
            return;
        }
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] != KeyTable.MISSING) {
                pair(batch, row, numbers[row]);
            } else if (rules.keepsMain()) {
                pairs.side.addMissing();
                pairs.add(batch, row);
            }
        }
        pairs.flushMatched();
    }

    /** Pairs a whole batch in a few short loops, and shares its columns; unless its matches would be too large. */
    private boolean matchAtOnce(Batch batch, int[] numbers) {
        int[] kept =
                rules.keepsMain() ? null : Columns.rowsWhere(numbers.length, row -> numbers[row] != KeyTable.MISSING);
        int size = kept == null ? numbers.length : kept.length;
        int[] from = new int[size];
        int[] places = new int[size];
        boolean[] found = new boolean[size];
        boolean unique = table.size() == rows;
        for (int index = 0; index < size; index++) {
            int key = numbers[kept == null ? index : kept[index]];
            from[index] = NONE;
            if (key != KeyTable.MISSING) {
                int other = unique ? key : first[key];
                from[index] = batchOf[other];
                places[index] = rowOf[other];
                found[index] = true;
                matched[key] = true;
            }
        }
        if (shelf.byteSize(from) > Pairs.MAX_BYTES) {
            return false;
        }
        pairs.add(kept == null ? batch : Columns.keep(batch, kept), shelf.gather(from, places), found);
        return true;
    }

    private void pair(Batch batch, int row, int key) {
        if (rules.take() == Rules.Take.ONLY && next[first[key]] != NONE) {
            throw keys.duplicate(batch.row(row));
        }
        matched[key] = true;
        for (int other = first[key]; other != NONE; other = next[other]) {
            pairs.side.add(batchOf[other], rowOf[other]);
            pairs.add(batch, row);
        }
    }

    void finish() {
        for (int row = 0; rules.keepsSide() && row < rows; row++) {
            if (!matched[keyOf[row]]) {
                pairs.unmatched.add(batchOf[row], rowOf[row]);
                pairs.addedUnmatched();
            }
        }
        pairs.flushUnmatched();
    }
}
