package io.stagecoach.jdbc.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.postgresql.core.Oid;

/** Spells an array that came in binary form as the server would have. */
final class BinaryArray {
    /** The arrays whose elements have one spelling on every server, by their names in the catalog and in a cast. */
    private static final Map<String, String> CASTS = Map.of(
            "boolean[]", "bool[]",
            "smallint[]", "int2[]",
            "integer[]", "int4[]",
            "bigint[]", "int8[]",
            "uuid[]", "uuid[]",
            "text[]", "text[]",
            "character varying[]", "varchar[]");

    private static final int MOST_DIMENSIONS = 6;

    /** How many dimensions there are, whether there is a NULL, and the elements' type. */
    private static final int HEADER_BYTES = 12;

    /** A length and a lower bound. */
    private static final int DIMENSION_BYTES = 8;

    private final CopyBuffer text = new CopyBuffer(64);
    private byte[] bytes = {};
    private int start;
    private int position;
    private int dimensions;

    /** The type to cast to, if values of this type are read in binary form. */
    static Optional<String> cast(Type type) {
        String name = type.databaseName();
        return Optional.ofNullable(
                CASTS.get(name.startsWith("character varying(") && name.endsWith("[]") ? "character varying[]" : name));
    }

    void read(byte[] row, int from, ColumnBuilder out) {
        bytes = row;
        start = from;
        dimensions = Objects.checkIndex(CopyBuffer.intAt(row, from), MOST_DIMENSIONS + 1);
        position = from + HEADER_BYTES + DIMENSION_BYTES * dimensions;
        text.clear();
        if (dimensions == 0) {
            put("{}");
        } else {
            bounds();
            dimension(0);
        }
        out.addBytes(text.array(), 0, text.size());
    }

    private int length(int dimension) {
        return CopyBuffer.intAt(bytes, start + HEADER_BYTES + DIMENSION_BYTES * dimension);
    }

    private long lowerBound(int dimension) {
        return CopyBuffer.intAt(bytes, start + HEADER_BYTES + DIMENSION_BYTES * dimension + Integer.BYTES);
    }

    /** They are written only if some dimension does not start at 1. */
    private void bounds() {
        boolean usual = true;
        for (int dimension = 0; dimension < dimensions; dimension++) {
            usual &= lowerBound(dimension) == 1;
        }
        if (!usual) {
            for (int dimension = 0; dimension < dimensions; dimension++) {
                put("[" + lowerBound(dimension) + ":" + (lowerBound(dimension) + length(dimension) - 1) + "]");
            }
            put("=");
        }
    }

    private void dimension(int depth) {
        int left = length(depth);
        int mark = '{';
        do {
            text.putByte(mark);
            mark = ',';
            if (depth + 1 < dimensions) {
                dimension(depth + 1);
            } else {
                element();
            }
        } while (--left > 0);
        text.putByte('}');
    }

    private void element() {
        int length = CopyBuffer.intAt(bytes, position);
        position += Integer.BYTES;
        if (length < 0) {
            put("NULL");
            return;
        }
        Objects.checkFromIndexSize(position, length, bytes.length);
        switch (CopyBuffer.intAt(bytes, start + 2 * Integer.BYTES)) {
            case Oid.BOOL -> text.putByte(bytes[position] == 0 ? 'f' : 't');
            case Oid.INT2, Oid.INT4, Oid.INT8 -> put(Long.toString(CopyDecoder.signed(bytes, position, length)));
            case Oid.UUID ->
                put(new UUID(CopyBuffer.longAt(bytes, position), CopyBuffer.longAt(bytes, position + Long.BYTES))
                        .toString());
            default -> string(position, position + length);
        }
        position += length;
    }

    private void string(int from, int to) {
        if (!needsQuotes(from, to)) {
            text.putBytes(bytes, from, to);
            return;
        }
        text.putByte('"');
        for (int index = from; index < to; index++) {
            if (bytes[index] == '"' || bytes[index] == '\\') {
                text.putByte('\\');
            }
            text.putByte(bytes[index]);
        }
        text.putByte('"');
    }

    private boolean needsQuotes(int from, int to) {
        for (int index = from; index < to; index++) {
            int next = bytes[index];
            if (next == '"'
                    || next == '\\'
                    || next == '{'
                    || next == '}'
                    || next == ','
                    || next == ' '
                    || (next >= '\t' && next <= '\r')) {
                return true;
            }
        }
        return from == to || (to - from == 4 && new String(bytes, from, 4, US_ASCII).equalsIgnoreCase("null"));
    }

    private void put(String ascii) {
        for (int index = 0; index < ascii.length(); index++) {
            text.putByte(ascii.charAt(index));
        }
    }
}
