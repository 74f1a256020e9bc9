package io.stagecoach.stage.hbase;

import java.io.IOException;
import java.util.function.LongSupplier;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;

/**
 * Gives each call its cells' timestamp: the clock's, unless that would not be later than all before it.
 *
 * <p>HBase orders a key's changes by timestamp alone, and a delete hides every put that is not later, even one that
 * arrives afterwards. With timestamps of its own, a writer's call may also be repeated or arrive late, to no effect.
 */
final class Timestamps {
    private static final int SAMPLE_ROWS = 1000;

    private final LongSupplier clock;
    private long last;

    Timestamps(LongSupplier clock, long last) {
        this.clock = clock;
        this.last = last;
    }

    /**
     * The latest timestamp among a table's cells and delete markers, or a moment before {@code now} if none is that
     * late. A region skips every file whose timestamps are earlier, so this reads next to nothing.
     */
    static long latestIn(Table table, long now) throws IOException {
        long latest = now - 1;
        byte[] from = HConstants.EMPTY_START_ROW;
        int rows = SAMPLE_ROWS;
        while (rows == SAMPLE_ROWS && latest < Long.MAX_VALUE - 1) {
            Scan scan = new Scan()
                    .withStartRow(from, from.length == 0)
                    .setRaw(true)
                    .readAllVersions()
                    .setTimeRange(latest + 1, Long.MAX_VALUE)
                    .setFilter(new KeyOnlyFilter())
                    .setCacheBlocks(false)
                    .setLimit(SAMPLE_ROWS);
            rows = 0;
            try (ResultScanner scanner = table.getScanner(scan)) {
                for (Result row = scanner.next(); row != null; row = scanner.next()) {
                    rows++;
                    from = row.getRow();
                    for (Cell cell : row.rawCells()) {
                        latest = Math.max(latest, cell.getTimestamp());
                    }
                }
            }
        }
        return latest;
    }

    /** Waits out the millisecond rather than run ahead of the clock, where cells would hide others' later changes. */
    long next() throws InterruptedException {
        if (clock.getAsLong() == last) {
            Thread.sleep(1);
        }
        last = Math.max(last + 1, clock.getAsLong());
        return last;
    }
}
