package io.stagecoach.stage.hbase;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.FieldType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.jspecify.annotations.Nullable;

/** Turns a scan's results into a source's rows. */
final class RowDecoder {
    private final HBaseSource.Config config;
    private final RowKeys keys;

    /** The fields of {@code columns}, in order. If there are none, every cell is a field. */
    private final Map<ColumnName, String> named = new LinkedHashMap<>();

    RowDecoder(HBaseSource.Config config) {
        this.config = config;
        config.columns().ifPresent(columns -> {
            for (int index = 0; index < columns.own().size(); index++) {
                String field = columns.own().get(index);
                ColumnName column = ColumnName.parse(columns.other().get(index), config.family());
                if (named.containsValue(field) || config.key().contains(field) || named.put(column, field) != null) {
                    throw new StageException(
                                    "column-twice", "\"" + field + "\" repeats a column, a field or a part of the key.")
                            .atOption("columns");
                }
            }
        });
        keys = new RowKeys(
                config.key().stream()
                        .map(field -> codec(field, config.keyEncoding()))
                        .toList(),
                config.separator());
        for (String field : config.types().keySet()) {
            if (!named.isEmpty() && !named.containsValue(field) && !config.key().contains(field)) {
                throw new StageException("field-missing", "\"" + field + "\" is neither in `columns` nor in `rowKey`.")
                        .atOption("types");
            }
        }
    }

    private Codec codec(String field, Encoding encoding) {
        FieldType type = config.types().get(field);
        return new Codec(field, type != null ? type.type() : named.isEmpty() ? Type.ANY : Type.TEXT, encoding);
    }

    Schema schema() {
        if (named.isEmpty()) {
            return Schema.UNKNOWN;
        }
        List<Field> fields = new ArrayList<>();
        keys.parts().forEach(part -> fields.add(new Field(part.field(), part.type(), false)));
        named.values()
                .forEach(field -> fields.add(
                        Field.of(field, codec(field, config.encoding()).type())));
        return Schema.of(fields).withKey(config.key());
    }

    Set<String> families() {
        return named.isEmpty()
                ? config.family().map(Set::of).orElse(Set.of())
                : named.keySet().stream().map(ColumnName::family).collect(Collectors.toSet());
    }

    /** Narrows a scan to whole families: asked for columns, HBase would pass over the rows where all are NULL. */
    Scan narrow(Scan scan) {
        families().forEach(family -> scan.addFamily(Spelling.bytesOf(family)));
        return scan;
    }

    /** Starts a batch. */
    Gathered gather() {
        return new Gathered();
    }

    private @Nullable String fieldOf(ColumnName column) {
        if (!named.isEmpty()) {
            return named.get(column);
        }
        String qualifier = column.qualifier();
        boolean bare = config.family().isPresent()
                && !qualifier.isEmpty()
                && !qualifier.contains(":")
                && !config.key().contains(qualifier);
        return bare ? qualifier : column.toString();
    }

    /** The rows of one batch, field by field. */
    final class Gathered {
        /** Rows whose qualifiers all differ would make a batch as wide as it is long. */
        private static final long MAX_VALUES = 1 << 18;

        private final List<byte[]> rowKeys = new ArrayList<>();
        private final Map<String, List<byte[]>> fields = new LinkedHashMap<>();
        private final Map<List<ByteBuffer>, Optional<List<byte[]>>> places = new HashMap<>();
        private long bytes;

        private Gathered() {
            named.values().forEach(field -> fields.put(field, new ArrayList<>()));
        }

        void add(Result result) {
            for (Cell cell : result.rawCells()) {
                List<ByteBuffer> column = List.of(
                        ByteBuffer.wrap(CellUtil.cloneFamily(cell)), ByteBuffer.wrap(CellUtil.cloneQualifier(cell)));
                Optional<List<byte[]>> place = places.computeIfAbsent(
                        column,
                        unused -> Optional.ofNullable(fieldOf(
                                        ColumnName.of(CellUtil.cloneFamily(cell), CellUtil.cloneQualifier(cell))))
                                .map(field -> fields.computeIfAbsent(field, absent -> new ArrayList<>())));
                if (place.isPresent()) {
                    List<byte[]> values = place.get();
                    while (values.size() < rowKeys.size()) {
                        values.add(null);
                    }
                    values.add(CellUtil.cloneValue(cell));
                }
                bytes += cell.getValueLength() + cell.getQualifierLength();
            }
            rowKeys.add(result.getRow());
            bytes += result.getRow().length;
        }

        boolean isFull(int batchSize) {
            return rowKeys.size() >= batchSize
                    || bytes >= Batch.FULL_BYTES
                    || (long) rowKeys.size() * fields.size() >= MAX_VALUES;
        }

        /** The rows, without those that it rejects. */
        Batch decode(Context context) {
            int size = rowKeys.size();
            Faults faults = new Faults(size);
            Map<Codec, byte[][]> encoded = splitKeys(faults);
            fields.forEach(
                    (field, values) -> encoded.put(codec(field, config.encoding()), values.toArray(new byte[size][])));
            List<Field> described = new ArrayList<>();
            List<Column> columns = new ArrayList<>();
            encoded.forEach((codec, values) -> {
                Column column = codec.decode(values, context.conversion(), faults.of(codec));
                described.add(Field.of(codec.field(), column.type()));
                columns.add(column);
            });
            Batch batch =
                    Batch.of(named.isEmpty() ? Schema.of(described).withKey(config.key()) : schema(), columns, size);
            int[] good = new int[size];
            int count = 0;
            for (int row = 0; row < size; row++) {
                Faults.Fault fault = faults.get(row);
                if (fault == null) {
                    good[count++] = row;
                } else {
                    fault.reject(asItCame(row), context);
                }
            }
            return count == size ? batch : batch.select(Arrays.copyOf(good, count));
        }

        private Map<Codec, byte[][]> splitKeys(Faults faults) {
            byte[][][] parts = new byte[keys.parts().size()][rowKeys.size()][];
            for (int row = 0; row < rowKeys.size(); row++) {
                try {
                    byte[][] values = keys.split(rowKeys.get(row));
                    for (int part = 0; part < parts.length; part++) {
                        parts[part][row] = values[part];
                    }
                } catch (ValueException e) {
                    faults.add(row, "bad-key", null, "the row key can't be read: " + e.getMessage());
                }
            }
            Map<Codec, byte[][]> columns = new LinkedHashMap<>();
            for (int part = 0; part < parts.length; part++) {
                columns.put(keys.parts().get(part), parts[part]);
            }
            return columns;
        }

        private Row asItCame(int row) {
            Map<String, byte[]> values = new LinkedHashMap<>();
            values.put(String.join("_", config.key()), rowKeys.get(row));
            fields.forEach((field, cells) -> {
                if (row < cells.size() && cells.get(row) != null) {
                    values.put(field, cells.get(row));
                }
            });
            return Row.of(values);
        }
    }
}
