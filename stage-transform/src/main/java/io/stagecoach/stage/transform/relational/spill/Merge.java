package io.stagecoach.stage.transform.relational.spill;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Spool;
import io.stagecoach.stage.transform.relational.key.KeyBytes;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs. Of rows with equal keys, those of an earlier run come first. */
final class Merge implements Blocks {
    private final Room room;
    private final Cursor[] cursors;
    private final Picks picks;

    /** The runs that have rows left, with the one whose row is next on top. */
    private final int[] heap;

    private int live;

    Merge(List<Spool> runs, Room room, long blockBytes) {
        this.room = room;
        this.cursors = runs.stream().map(Merge::read).toArray(Cursor[]::new);
        this.picks = new Picks(blockBytes);
        this.heap = IntStream.range(0, cursors.length).toArray();
        this.live = heap.length;
        for (int place = live / 2 - 1; place >= 0; place--) {
            sink(place);
        }
    }

    private static Cursor read(Spool run) {
        Iterator<Batch> batches = run.iterator();
        return new Cursor(() -> batches.hasNext() ? Keyed.unpack(batches.next()) : null);
    }

    @Override
    public @Nullable Keyed next() {
        room.checkCancelled();
        KeyBytes keys = new KeyBytes(Picks.ROWS);
        while (live > 0 && !picks.isFull()) {
            Cursor least = cursors[heap[0]];
            picks.add(least.batch(), least.row());
            keys.add(least.keys(), least.row());
            least.advance();
            if (!least.hasRow()) {
                heap[0] = heap[--live];
            }
            sink(0);
        }
        return keys.size() == 0 ? null : new Keyed(picks.take(), keys);
    }

    private void sink(int start) {
        int run = heap[start];
        int place = start;
        for (int child = 2 * place + 1; child < live; child = 2 * place + 1) {
            if (child + 1 < live && precedes(heap[child + 1], heap[child])) {
                child++;
            }
            if (precedes(run, heap[child])) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = run;
    }

    private boolean precedes(int first, int second) {
        int order = cursors[first].compareKey(cursors[second]);
        return order < 0 || (order == 0 && first < second);
    }
}
