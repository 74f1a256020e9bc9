package io.stagecoach.jdbc.staging;

import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Rows;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.postgres.CopyRows;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Proves that no key was gathered twice, which spares the server a pass over the staging table. It keeps a hash of each
 * key, and only speaks for types whose values are equal just when their bytes are.
 */
final class KeyCensus {
    /** Their hashes take 32 MB. */
    private static final int MOST_KEYS = 1 << 22;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final List<TableColumn> key;
    private long[] hashes = new long[0];
    private byte[] bytes = new byte[0];
    private int size;
    private boolean able;

    KeyCensus(StagedTable target) {
        this.key = target.columns().stream()
                .filter(column -> target.key().contains(column.name()))
                .toList();
        this.able = key.stream().map(target::attribute).allMatch(KeyCensus::comparesBytes);
    }

    /** Only a collation that is named can take different bytes for the same text. */
    private static boolean comparesBytes(Constraints.Attribute column) {
        return column.collation().isEmpty()
                && Set.of("smallint", "integer", "bigint", "date", "uuid", "bytea", "text", "character varying")
                        .contains(column.bareType());
    }

    void add(Rows given) {
        int rows = given.size();
        List<TableColumn> columns = given.columns();
        able &= size + rows <= MOST_KEYS && columns.containsAll(key);
        if (!able) {
            hashes = new long[0];
            return;
        }
        if (size + rows > hashes.length) {
            hashes = Arrays.copyOf(hashes, Math.min(2 * (size + rows), MOST_KEYS));
        }
        for (TableColumn column : key) {
            int place = columns.indexOf(column);
            Column part = given.encoded() instanceof CopyRows copied
                    ? copied.column(place)
                    : given.values().get(place);
            boolean numbers =
                    column.type().kind() == Type.Kind.INTEGER || column.type().kind() == Type.Kind.DATE;
            for (int row = 0; row < rows; row++) {
                long hash = !part.isPacked(row) ? 0 : numbers ? part.packed(row) : hash(part, row);
                hashes[size + row] = hashes[size + row] * MIXER + hash;
            }
        }
        size += rows;
    }

    private long hash(Column values, int row) {
        int length = values.length(row);
        if (bytes.length < length) {
            bytes = new byte[length];
        }
        values.copyBytes(row, bytes, 0);
        long hash = length;
        for (int index = 0; index < length; index++) {
            hash = Long.rotateLeft(hash * MIXER, Integer.SIZE) + bytes[index];
        }
        return hash;
    }

    boolean provesDistinct() {
        if (!able) {
            return false;
        }
        Arrays.sort(hashes, 0, size);
        for (int index = 1; index < size; index++) {
            if (hashes[index] == hashes[index - 1]) {
                return false;
            }
        }
        return true;
    }
}
