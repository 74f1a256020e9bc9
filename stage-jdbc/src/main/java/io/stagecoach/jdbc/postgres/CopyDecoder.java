package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Puts the rows of a binary COPY into columns. */
final class CopyDecoder {
    private final Type.Kind[] kinds;
    private final ColumnBuilder[] columns;
    private final @Nullable BinaryArray[] arrays;

    CopyDecoder(Schema schema, int rows) {
        columns = new ColumnBuilder[schema.size()];
        kinds = new Type.Kind[schema.size()];
        arrays = new BinaryArray[schema.size()];
        for (int index = 0; index < kinds.length; index++) {
            kinds[index] = schema.field(index).type().kind();
            columns[index] = new ColumnBuilder(schema.field(index).type(), rows);
            arrays[index] = BinaryArray.cast(schema.field(index).type()).isPresent() ? new BinaryArray() : null;
        }
    }

    /** Adds the row whose first field starts at {@code start}, and returns where it ends. */
    int decode(byte[] bytes, int start) {
        int position = start;
        for (int index = 0; index < kinds.length; index++) {
            int length = CopyBuffer.intAt(bytes, position);
            position += 4;
            if (length < 0) {
                columns[index].addNull();
            } else {
                Objects.checkFromIndexSize(position, length, bytes.length);
                BinaryArray array = arrays[index];
                if (array == null) {
                    decode(kinds[index], bytes, position, length, columns[index]);
                } else {
                    array.read(bytes, position, columns[index]);
                }
                position += length;
            }
        }
        return position;
    }

    List<Column> columns() {
        return Arrays.stream(columns).map(ColumnBuilder::build).toList();
    }

    private static void decode(Type.Kind kind, byte[] bytes, int position, int length, ColumnBuilder out) {
        switch (kind) {
            case TEXT, BYTES, UUID, DATABASE, LIST, ANY -> out.addBytes(bytes, position, length);
            case JSON -> {
                int version = isJsonb(bytes, position) ? 1 : 0;
                out.addBytes(bytes, position + version, length - version);
            }
            case DECIMAL -> Numerics.read(bytes, position, out);
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ ->
                number(kind, signed(bytes, position, length), out);
        }
    }

    /** A jsonb is its text after a byte that no JSON text starts with. */
    static boolean isJsonb(byte[] bytes, int position) {
        return bytes[position] == BinaryEncoder.JSONB_VERSION;
    }

    static long signed(byte[] bytes, int position, int length) {
        return switch (length) {
            case 8 -> CopyBuffer.longAt(bytes, position);
            case 4 -> CopyBuffer.intAt(bytes, position);
            case 2 -> CopyBuffer.shortAt(bytes, position);
            default -> bytes[position];
        };
    }

    private static void number(Type.Kind kind, long wire, ColumnBuilder out) {
        long packed = wire;
        boolean fits = true;
        if (kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMP_TZ) {
            packed = wire + Epoch.MICROS;
            fits = wire != Long.MIN_VALUE && packed > wire;
        } else if (kind == Type.Kind.DATE) {
            packed = wire + Epoch.DAYS;
            fits = wire != Integer.MIN_VALUE && wire != Integer.MAX_VALUE;
        } else if (kind == Type.Kind.TIME) {
            fits = wire < Epoch.MICROS_PER_DAY;
        } else if (kind == Type.Kind.FLOAT) {
            packed = Double.doubleToRawLongBits(Float.intBitsToFloat((int) wire));
        }
        if (fits) {
            out.addPacked(packed);
        } else {
            unpacked(kind, wire, out);
        }
    }

    private static void unpacked(Type.Kind kind, long wire, ColumnBuilder out) {
        if (kind == Type.Kind.TIME) {
            out.addSpecial(Epoch.END_OF_DAY);
        } else if (kind == Type.Kind.DATE || wire == Long.MIN_VALUE || wire == Long.MAX_VALUE) {
            out.addSpecial(wire < 0 ? Epoch.MINUS_INFINITY : Epoch.INFINITY);
        } else {
            Instant instant = Instant.ofEpochSecond(
                    wire / Epoch.MICROS_PER_SECOND + Epoch.SECONDS, wire % Epoch.MICROS_PER_SECOND * 1000);
            out.add(kind == Type.Kind.TIMESTAMP ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant);
        }
    }
}
