package io.stagecoach.runtime.engine;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.runtime.state.Digest;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Divides a destination's rows among its writers, so that the rows of one key stay together. Any thread may use it. */
record Division(List<Field> key, Conversion conversion) {
    private static final int SPREAD = 0x9E3779B9;

    /** Hands each writer's number and its part of the batch to the receiver, unless that part is empty. */
    void divide(Batch batch, int writers, BiConsumer<Integer, Batch> receiver) {
        if (key.isEmpty()) {
            receiver.accept(Math.floorMod(batch.key().hashCode(), writers), batch);
            return;
        }
        int[] hashes = hashes(batch);
        deal(batch, writers, row -> (int) ((Integer.toUnsignedLong(hashes[row]) * writers) >>> Integer.SIZE), receiver);
    }

    /** Hands each part's number and its rows to the receiver, unless it has none. */
    static void deal(Batch batch, int parts, IntUnaryOperator partOfRow, BiConsumer<Integer, Batch> receiver) {
        int[][] rows = new int[parts][batch.size()];
        int[] sizes = new int[parts];
        for (int row = 0; row < batch.size(); row++) {
            int part = partOfRow.applyAsInt(row);
            rows[part][sizes[part]++] = row;
        }
        for (int part = 0; part < parts; part++) {
            if (sizes[part] > 0) {
                Batch own = batch.select(Arrays.copyOf(rows[part], sizes[part]));
                receiver.accept(part, own.withKey(Digest.of(batch.key(), Integer.toString(part))));
            }
        }
    }

    private int[] hashes(Batch batch) {
        int[] hashes = new int[batch.size()];
        for (Field field : key) {
            int index = batch.schema().indexOf(field.name());
            // A value that can't be converted is rejected by whichever writer gets it.
            Column column =
                    index < 0 ? null : conversion.convert(batch.column(index), field.type(), (row, failure) -> {});
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = (hashes[row] + (column == null ? 0 : hash(column.get(row)))) * SPREAD;
            }
        }
        return hashes;
    }

    private static int hash(@Nullable Object value) {
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().hashCode();
        }
        return value instanceof byte[] bytes ? Arrays.hashCode(bytes) : Objects.hashCode(value);
    }
}
