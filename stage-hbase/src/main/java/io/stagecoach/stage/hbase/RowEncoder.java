package io.stagecoach.stage.hbase;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.formats.FieldType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Decides which field goes where, and turns a target's rows into keys and cells. */
final class RowEncoder {
    private final HBaseTarget.Config config;
    private final Schema declared;
    private final RowKeys keys;

    RowEncoder(HBaseTarget.Config config, Schema declared) {
        this.config = config;
        this.declared = declared;
        List<String> key = config.rowKey().isEmpty() ? declared.key() : config.rowKey();
        if (key.isEmpty()) {
            throw new StageException("key-missing", "the input has no key. Name the key's fields in `rowKey`.")
                    .atOption("rowKey");
        }
        keys = new RowKeys(
                key.stream().map(field -> codec(field, config.keyEncoding())).toList(), config.separator());
        requireFields("rowKey", key);
        requireFields("columns", config.columns().keySet());
        requireFields("types", config.types().keySet());
    }

    private void requireFields(String option, Collection<String> fields) {
        for (String field : fields) {
            if (declared.isKnown() && declared.indexOf(field) < 0) {
                throw new StageException(
                                "field-missing",
                                "the input has no field \"" + field + "\". It has " + declared.names() + ".")
                        .atOption(option);
            }
        }
    }

    /** The families that are known to be written before any row is seen. */
    Set<String> families() {
        Set<String> families = new TreeSet<>(Set.of(Spelling.of(Spelling.bytesOf(config.family()))));
        config.columns()
                .values()
                .forEach(column -> families.add(columnName(column).family()));
        columnsOf(declared).values().forEach(column -> families.add(column.family()));
        return families;
    }

    private ColumnName columnName(String written) {
        return ColumnName.parse(written, Optional.of(config.family()));
    }

    private Codec codec(String field, Encoding encoding) {
        int place = declared.indexOf(field);
        Type inferred = encoding == Encoding.BINARY && place >= 0
                ? declared.field(place).type()
                : Type.ANY;
        return new Codec(field, find(config.types(), field).map(FieldType::type).orElse(inferred), encoding);
    }

    /** Finds a field as a schema does: by its exact name, else ignoring case. */
    private static <T> Optional<T> find(Map<String, T> option, String field) {
        return Optional.ofNullable(option.get(field))
                .or(() -> option.entrySet().stream()
                        .filter(entry -> entry.getKey().equalsIgnoreCase(field))
                        .map(Map.Entry::getValue)
                        .findFirst());
    }

    /** The column of each field that is stored as a cell, by the field's place. */
    private Map<Integer, ColumnName> columnsOf(Schema schema) {
        Map<Integer, String> written = new TreeMap<>();
        for (int place = 0; place < schema.size(); place++) {
            written.put(place, schema.field(place).name());
        }
        keys.parts().forEach(part -> written.remove(schema.indexOf(part.field())));
        config.columns().forEach((field, column) -> written.put(schema.indexOf(field), column));
        written.remove(-1);
        Map<Integer, ColumnName> columns = new LinkedHashMap<>();
        Map<ColumnName, String> taken = new HashMap<>();
        written.forEach((place, text) -> {
            ColumnName column = columnName(text);
            String field = schema.field(place).name();
            String other = taken.put(column, field);
            if (other != null) {
                throw new StageException(
                                "column-twice",
                                "\"" + other + "\" and \"" + field + "\" would both go to " + column + ".")
                        .atOption("columns");
            }
            columns.put(place, column);
        });
        return columns;
    }

    /** The batch's changes, in order, without the rows that it rejects. */
    List<Change> encode(Batch batch, Context context) {
        Faults keyFaults = new Faults(batch.size());
        byte[][] rowKeys = keysOf(batch, context.conversion(), keyFaults);
        Faults cellFaults = new Faults(batch.size());
        List<Change.Cells> cells = new ArrayList<>();
        columnsOf(batch.schema()).forEach((place, name) -> {
            Codec codec = codec(batch.schema().field(place).name(), config.encoding());
            byte[][] values = codec.encode(batch.column(place), context.conversion(), cellFaults.of(codec));
            cells.add(new Change.Cells(codec.field(), name, name.familyBytes(), name.qualifierBytes(), values));
        });
        List<Change> changes = new ArrayList<>(batch.size());
        for (int index = 0; index < batch.size(); index++) {
            Row row = batch.row(index);
            boolean deletes = row.operation() == Operation.DELETE;
            if (!deletes && row.operation() != Operation.UPDATE && !hasValue(cells, index)) {
                cellFaults.add(
                        index,
                        "no-cells",
                        null,
                        "it has no value beside its key, and HBase can't hold a row without a cell. To keep such rows,"
                                + " name a field of the key in `columns`");
            }
            Faults.Fault fault = keyFaults.get(index) != null || deletes ? keyFaults.get(index) : cellFaults.get(index);
            if (fault != null) {
                fault.reject(row, context);
            } else {
                changes.add(new Change(row, rowKeys[index], deletes ? List.of() : cells));
            }
        }
        return changes;
    }

    private static boolean hasValue(List<Change.Cells> cells, int row) {
        for (Change.Cells column : cells) {
            if (column.values()[row] != null && column.values()[row] != Codec.NULL) {
                return true;
            }
        }
        return false;
    }

    private byte[][] keysOf(Batch batch, Conversion conversion, Faults faults) {
        List<Codec> parts = keys.parts();
        byte[][][] columns = new byte[parts.size()][][];
        for (int part = 0; part < columns.length; part++) {
            Codec codec = parts.get(part);
            int place = batch.schema().indexOf(codec.field());
            columns[part] = place < 0
                    ? new byte[batch.size()][]
                    : codec.encode(batch.column(place), conversion, faults.of(codec));
        }
        byte[][] rowKeys = new byte[batch.size()][];
        byte[][] values = new byte[columns.length][];
        for (int row = 0; row < rowKeys.length; row++) {
            for (int part = 0; part < columns.length; part++) {
                values[part] = columns[part][row];
                String field = parts.get(part).field();
                if (values[part] == null || values[part] == Codec.NULL) {
                    String state = values[part] == null ? "missing" : "NULL";
                    faults.add(row, "key-missing", field, "\"" + field + "\" is part of the row key, and is " + state);
                }
            }
            if (faults.get(row) == null) {
                rowKeys[row] = keys.join(values);
                checkLength(rowKeys[row].length, row, faults);
            }
        }
        return rowKeys;
    }

    private void checkLength(int length, int row, Faults faults) {
        String field = keys.parts().size() == 1 ? keys.parts().get(0).field() : null;
        if (length == 0) {
            faults.add(row, "key-missing", field, "the row key is empty");
        } else if (length > RowKeys.MAX_BYTES) {
            faults.add(
                    row, "too-large", field, "the row key takes " + length + " bytes, of at most " + RowKeys.MAX_BYTES);
        }
    }
}
