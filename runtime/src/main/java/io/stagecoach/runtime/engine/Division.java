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
        int[][] rows = new int[writers][batch.size()];
        int[] sizes = new int[writers];
        for (int row = 0; row < hashes.length; row++) {
            int writer = (int) ((Integer.toUnsignedLong(hashes[row]) * writers) >>> Integer.SIZE);
            rows[writer][sizes[writer]++] = row;
        }
        for (int writer = 0; writer < writers; writer++) {
            if (sizes[writer] > 0) {
                Batch part = batch.select(Arrays.copyOf(rows[writer], sizes[writer]));
                receiver.accept(writer, part.withKey(Digest.of(batch.key(), Integer.toString(writer))));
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
