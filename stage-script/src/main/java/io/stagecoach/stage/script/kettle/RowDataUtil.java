package io.stagecoach.stage.script.kettle;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes and widens rows. Each has spare places at its end, as scripts expect. */
public final class RowDataUtil {
    static final int SPARE = 64;

    private RowDataUtil() {}

    public static @Nullable Object[] allocateRowData(int size) {
        return new Object[size + SPARE];
    }

    public static @Nullable Object[] createResizedCopy(@Nullable Object @Nullable [] row, int size) {
        return row == null ? allocateRowData(size) : Arrays.copyOf(row, Math.max(row.length, size + SPARE));
    }

    public static @Nullable Object[] resizeArray(@Nullable Object @Nullable [] row, int size) {
        return row != null && row.length >= size ? row : createResizedCopy(row, size);
    }

    public static @Nullable Object[] addValueData(@Nullable Object[] row, int size, @Nullable Object value) {
        @Nullable Object[] wider = resizeArray(row, size + 1);
        wider[size] = value;
        return wider;
    }
}
