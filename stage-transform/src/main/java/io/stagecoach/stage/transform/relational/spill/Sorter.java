package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Spool;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of any number of rows, and the way in which every stage here spills. When its memory is spent it writes
 * what it holds as a sorted run, and at the end it merges the runs.
 */
public final class Sorter implements AutoCloseable {
    private static final int MAX_MERGED = 64;
    private static final long RUN_BLOCK_BYTES = 128 << 10;
    private static final long SORTING_BYTES_A_ROW = 4L * Long.BYTES;
    private static final int MAX_HELD_ROWS = 1 << 28;

    private final Room room;
    private final Allowance allowance;
    private final List<Run> runs = new ArrayList<>();
    private List<KeyBytes> keys = new ArrayList<>();
    private Shelf shelf = new Shelf();
    private int rows;

    /** @param merges how often its rows have been merged; runs are merged with their like, so each row is seldom */
    private record Run(Spool spool, int merges) {}

    public Sorter(Room room) {
        this.room = room;
        this.allowance = new Allowance(room);
    }

    public void add(Keyed block) {
        if (block.rows().size() == 0) {
            return;
        }
        // A batch that came encoded would keep both of its forms.
        Batch batch =
                block.rows().withColumns(block.rows().schema(), block.rows().columns());
        shelf.add(batch);
        keys.add(block.keys());
        rows += batch.size();
        long bytes = Allowance.weigh(batch) + block.keys().byteSize() + SORTING_BYTES_A_ROW * batch.size();
        if (!allowance.add(bytes) || rows >= MAX_HELD_ROWS) {
            spill();
        }
    }

    /** Writes the rows that are in memory to disk, and gives that memory back. */
    public void spill() {
        if (rows > 0) {
            runs.add(new Run(write(takeHeld(RUN_BLOCK_BYTES, true)), 0));
            allowance.set(0);
        }
        while (runs.size() >= MAX_MERGED
                && runs.get(runs.size() - MAX_MERGED).merges()
                        == runs.get(runs.size() - 1).merges()) {
            mergeLast(MAX_MERGED);
        }
    }

    /** The rows in order, until this is closed. No more may be added. */
    public Blocks sorted() {
        return sorted(true);
    }

    /** Hands over the rows in order, and closes. */
    public void drain(Consumer<Batch> action) {
        sorted(false).forEach(block -> action.accept(block.rows()));
        close();
    }

    private Blocks sorted(boolean withKeys) {
        if (runs.isEmpty()) {
            return takeHeld(Batch.FULL_BYTES, withKeys);
        }
        spill();
        while (runs.size() > MAX_MERGED) {
            mergeLast(Math.min(MAX_MERGED, runs.size() - MAX_MERGED + 1));
        }
        return new Merge(runs.stream().map(Run::spool).toList(), room, Batch.FULL_BYTES);
    }

    private Blocks takeHeld(long blockBytes, boolean withKeys) {
        long[] order = RadixSort.order(keys, rows, room);
        List<KeyBytes> held = keys;
        Picks picks = new Picks(shelf, blockBytes);
        forgetHeld();
        return new Blocks() {
            private int next;

            @Override
            public @Nullable Keyed next() {
                room.checkCancelled();
                KeyBytes blockKeys = new KeyBytes(withKeys ? Math.min(Picks.ROWS, order.length - next) : 0);
                for (; next < order.length && !picks.isFull(); next++) {
                    int batch = (int) (order[next] >>> 32);
                    picks.add(batch, (int) order[next]);
                    if (withKeys) {
                        blockKeys.add(held.get(batch), (int) order[next]);
                    }
                }
                return picks.size() == 0 ? null : new Keyed(picks.take(), blockKeys);
            }
        };
    }

    private void mergeLast(int count) {
        List<Run> last = runs.subList(runs.size() - count, runs.size());
        Spool merged = write(new Merge(last.stream().map(Run::spool).toList(), room, RUN_BLOCK_BYTES));
        int merges = last.get(0).merges() + 1;
        last.forEach(run -> run.spool().close());
        last.clear();
        runs.add(new Run(merged, merges));
    }

    private Spool write(Blocks blocks) {
        Spool spool = room.context().newSpool();
        blocks.forEach(block -> room.spill(block.pack(), spool));
        return spool;
    }

    private void forgetHeld() {
        keys = new ArrayList<>();
        shelf = new Shelf();
        rows = 0;
    }

    @Override
    public void close() {
        forgetHeld();
        allowance.set(0);
        runs.forEach(run -> run.spool().close());
        runs.clear();
    }
}
