package io.stagecoach.jdbc.source;

import io.stagecoach.api.Batch;
import io.stagecoach.jdbc.dialect.RowReader;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sorted query, and finds points after which it could be resumed. Such a point lies between two rows that do
 * not tie, so nothing is lost if a key turns out not to be unique, as in a table with children.
 */
final class Scan {
    /** Finding a point decodes two batches, which may otherwise never be, so it is done once in this many bytes. */
    private static final long BYTES_BETWEEN_POINTS = 8L * Batch.FULL_BYTES;

    private static final long SMALL_BATCH_BYTES = 1 << 16;

    private final RowReader reader;
    private final Ordering order;
    private @Nullable Batch tail;
    private @Nullable Batch ahead;
    private boolean ended;
    private long bytes;

    /** @param end the point of the last row, if reading can be resumed after it; otherwise empty */
    record Part(Batch batch, List<String> end) {}

    /** @param order has no fields if the rows are in no order */
    Scan(RowReader reader, Ordering order) {
        this.reader = reader;
        this.order = order;
    }

    /** The next rows; null after the last. */
    @Nullable
    Part next(int batchSize) throws SQLException {
        if (tail != null) {
            Part rest = new Part(tail, List.of());
            tail = null;
            return rest;
        }
        Batch batch = ahead == null ? read(batchSize) : ahead;
        ahead = null;
        if (batch == null) {
            return null;
        }
        bytes += batch.byteSize();
        if (order.fields().isEmpty() || (batch.byteSize() > SMALL_BATCH_BYTES && bytes < BYTES_BETWEEN_POINTS)) {
            return new Part(batch, List.of());
        }
        Batch following = read(batchSize);
        ahead = following;
        int end = following == null ? 0 : batch.size();
        while (following != null && end > 0 && order.tie(batch, end - 1, following, 0)) {
            end--;
        }
        if (end == 0) {
            return new Part(batch, List.of());
        }
        bytes = 0;
        List<String> point = order.pointOf(batch, end - 1);
        if (end == batch.size()) {
            return new Part(batch, point);
        }
        tail = batch.select(IntStream.range(end, batch.size()).toArray());
        return new Part(batch.select(IntStream.range(0, end).toArray()), point);
    }

    private @Nullable Batch read(int batchSize) throws SQLException {
        Batch batch = ended ? null : reader.read(batchSize);
        ended = batch == null;
        return batch;
    }
}
