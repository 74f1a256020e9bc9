package io.stagecoach.jdbc.source;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Schema;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The rows of a range that have been delivered.
 *
 * <p>Under a cursor that is the key, a row is known by that. Otherwise it is known by all of its values, so that a
 * second change within one tick of the cursor is noticed. Without a key, a row also counts as new only if its cursor's
 * value has gained a row: a changed row, or a query's {@code now()}, must not make a second copy.
 */
final class Delivered {
    private final Cursor cursor;
    private final Tally rows;
    private final Tally values;
    private long count;

    /** Picks the rows of a second reading that are to be delivered. */
    interface Filter {
        int[] pick(Batch batch);
    }

    /**
     * How to tell the rows that are new.
     *
     * @param takesLater whether it also picks rows that were committed after the comparison
     */
    record Newcomers(Filter filter, boolean takesLater) {}

    Delivered(Cursor cursor) {
        this(cursor, new Tally(), new Tally(), 0);
    }

    private Delivered(Cursor cursor, Tally rows, Tally values, long count) {
        this.cursor = cursor;
        this.rows = rows;
        this.values = values;
        this.count = count;
    }

    /** The fields that {@link #add} needs. */
    static Schema fields(Cursor cursor, Schema schema) {
        return cursor.isKey
                ? Schema.of(Ordering.of(schema, schema.key(), cursor.order.conversion())
                                .fields())
                        .withKey(schema.key())
                : schema;
    }

    long count() {
        return count;
    }

    void add(Batch batch) {
        count += batch.size();
        rows.add(prints(batch));
        if (!cursor.hasKey) {
            values.add(Fingerprints.of(batch, cursor.order.names()));
        }
    }

    void add(Delivered other) {
        count += other.count;
        rows.add(other.rows);
        values.add(other.values);
    }

    private long[] prints(Batch batch) {
        return Fingerprints.of(
                batch, cursor.isKey ? cursor.keyNames : batch.schema().names());
    }

    /** Whether the range, as it was just read, is known to hold nothing that has not been delivered. */
    boolean covers(Delivered now) {
        return now.count == 0
                || (cursor.hasKey ? now.rows.surplusOver(rows) : now.values.surplusOver(values))
                        .filter(Tally.Counts::isEmpty)
                        .isPresent();
    }

    /** How to find what the range has gained; nothing if too much has changed to tell. */
    Optional<Newcomers> newcomers(Delivered now) {
        Optional<Tally.Counts> gained = now.rows.surplusOver(rows);
        Optional<Tally.Counts> grown = cursor.hasKey ? Optional.empty() : now.values.surplusOver(values);
        if (gained.isPresent()) {
            return Optional.of(new Newcomers(batch -> pick(batch, grown, gained.get()::take), false));
        }
        return rows.counts()
                .map(known -> new Newcomers(batch -> pick(batch, Optional.empty(), print -> !known.take(print)), true));
    }

    private int[] pick(Batch batch, Optional<Tally.Counts> grown, LongPredicate isNew) {
        long[] prints = prints(batch);
        long[] places = Fingerprints.of(batch, cursor.order.names());
        return IntStream.range(0, batch.size())
                .filter(row -> (grown.isEmpty() || grown.get().has(places[row])) && isNew.test(prints[row]))
                .toArray();
    }

    void write(DataOutput out) throws IOException {
        rows.write(out);
        values.write(out);
        out.writeLong(count);
    }

    static Delivered read(DataInput in, Cursor cursor) throws IOException {
        return new Delivered(cursor, Tally.read(in), Tally.read(in), in.readLong());
    }
}
