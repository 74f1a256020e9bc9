package io.stagecoach.jdbc.load;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Spool;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The batches that were sent since the last savepoint, to send again if the server refuses one of their rows. The first
 * of them stay in memory, as far as the process's budget allows, and the rest are spooled. A window that is not to be
 * sent again only remembers where the rest came from.
 */
final class Window implements AutoCloseable {
    static final long BYTES_IN_MEMORY = 16L << 20;

    /** About what a batch, and each of its columns, takes beside its values. */
    private static final int BATCH_OVERHEAD = 200;

    /** A first batch of this size is kept whatever the budget. A run may have a window open for each of its tables. */
    private static final int SMALL_BATCH_BYTES = 1 << 14;

    private final Context context;
    private final Keeps keeps;
    private final List<Batch> first = new ArrayList<>();
    private @Nullable Spool rest;
    /** The batches that are not in memory, without their columns, since a spool forgets where rows came from. */
    private final List<Batch> origins = new ArrayList<>();

    /** The number of each batch's first row. */
    private final List<Long> numbers = new ArrayList<>();

    private long reserved;
    private int batches;
    private long bytes;

    /** Takes a batch of a window. */
    @FunctionalInterface
    interface Receiver {
        void accept(Batch batch, long number) throws SQLException;
    }

    /** Which batches keep their fields. */
    enum Keeps {
        FIRST_BATCH,
        WHAT_FITS_IN_MEMORY,
        ALL
    }

    Window(Context context, Keeps keeps) {
        this.context = context;
        this.keeps = keeps;
    }

    void add(Batch batch, long number) {
        numbers.add(number);
        if (batches == 0 && (keeps == Keeps.FIRST_BATCH || batch.byteSize() <= SMALL_BATCH_BYTES)) {
            first.add(batch);
        } else if (keeps != Keeps.FIRST_BATCH
                && origins.isEmpty()
                && bytes < BYTES_IN_MEMORY
                && context.reserveMemory(batch.byteSize())) {
            reserved += batch.byteSize();
            first.add(batch);
        } else {
            if (keeps == Keeps.ALL) {
                rest = rest == null ? context.newSpool() : rest;
                rest.add(batch);
            }
            origins.add(batch.withColumns(Schema.of(), List.of()));
        }
        batches++;
        bytes += batch.byteSize() + BATCH_OVERHEAD * (1L + batch.schema().size());
    }

    int batches() {
        return batches;
    }

    long bytes() {
        return bytes;
    }

    /** Whether every row can be sent again. */
    boolean isWhole() {
        return keeps == Keeps.ALL || origins.isEmpty();
    }

    /** The row at a place in the window, with as much as is known of it: its fields, its origin, or nothing. */
    Row rowAt(long place) {
        long left = place;
        for (Batch batch : Stream.concat(first.stream(), origins.stream()).toList()) {
            if (left >= 0 && left < batch.size()) {
                return batch.row((int) left);
            }
            left -= batch.size();
        }
        return Row.of(Map.of());
    }

    /** Hands over each batch; of those that were not kept, only where their rows came from. */
    void replay(Receiver receiver) throws SQLException {
        Iterator<Long> number = numbers.iterator();
        for (Batch batch : first) {
            receiver.accept(batch, number.next());
        }
        Iterator<Batch> spooled = (rest == null ? origins : rest).iterator();
        for (Batch origin : origins) {
            Batch batch = spooled.next();
            receiver.accept(origin.withColumns(batch.schema(), batch.columns()), number.next());
        }
    }

    @Override
    public void close() {
        context.releaseMemory(reserved);
        if (rest != null) {
            rest.close();
        }
    }
}
