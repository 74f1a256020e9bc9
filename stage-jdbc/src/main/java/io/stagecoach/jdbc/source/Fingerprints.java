package io.stagecoach.jdbc.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reduces rows to numbers below {@link Sketch#PRIME}. They are kept in checkpoints, so the function is fixed. */
final class Fingerprints {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long NULL = 0x6a09e667f3bcc908L;
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private Fingerprints() {}

    /** One for each row, of the named fields. A lone whole number is its own, so that consecutive ones form runs. */
    static long[] of(Batch batch, List<String> names) {
        long[] prints = new long[batch.size()];
        for (String name : names) {
            Column column = batch.column(batch.schema().indexOf(name));
            Type.Kind kind = column.type().kind();
            boolean lone = names.size() == 1 && kind == Type.Kind.INTEGER;
            byte[] buffer = new byte[0];
            for (int row = 0; row < prints.length; row++) {
                long value;
                if (!column.isPacked(row)) {
                    value = unpacked(column.get(row));
                } else if (isBytes(kind)) {
                    int length = column.length(row);
                    buffer = buffer.length < length ? new byte[2 * length] : buffer;
                    column.copyBytes(row, buffer, 0);
                    value = hash(buffer, length);
                } else {
                    value = kind == Type.Kind.DECIMAL
                            ? mix(column.packed(row)) + column.scale(row)
                            : column.packed(row);
                }
                prints[row] = lone ? value : mix(prints[row] + GOLDEN + value);
            }
        }
        for (int row = 0; row < prints.length; row++) {
            prints[row] = Math.floorMod(prints[row], Sketch.PRIME);
        }
        return prints;
    }

    private static boolean isBytes(Type.Kind kind) {
        return switch (kind) {
            case TEXT, BYTES, UUID, JSON, DATABASE -> true;
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, LIST, ANY -> false;
        };
    }

    private static long unpacked(@Nullable Object value) {
        if (value == null) {
            return NULL;
        }
        byte[] bytes = value instanceof byte[] given ? given : value.toString().getBytes(UTF_8);
        return hash(bytes, bytes.length);
    }

    private static long hash(byte[] bytes, int length) {
        long hash = mix(length + GOLDEN);
        int index = 0;
        for (; index + Long.BYTES <= length; index += Long.BYTES) {
            hash = mix(hash + (long) WORDS.get(bytes, index));
        }
        long rest = 0;
        for (; index < length; index++) {
            rest = rest << Byte.SIZE | Byte.toUnsignedLong(bytes[index]);
        }
        return mix(hash + rest);
    }

    /** The finaliser of SplitMix64. */
    static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
