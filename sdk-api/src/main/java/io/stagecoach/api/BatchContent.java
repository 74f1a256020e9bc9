package io.stagecoach.api;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A batch's columns, which are decoded on first use if they came encoded. */
final class BatchContent {
    private final Schema schema;
    private final int size;
    private final @Nullable EncodedRows encoded;
    private volatile @Nullable List<Column> columns;

    BatchContent(Schema schema, List<Column> columns, int size) {
        this.schema = schema;
        this.size = size;
        this.encoded = null;
        this.columns = checked(schema, columns, size);
    }

    BatchContent(Schema schema, EncodedRows encoded, int size) {
        this.schema = schema;
        this.size = size;
        this.encoded = encoded;
    }

    Optional<EncodedRows> encoded() {
        return Optional.ofNullable(encoded);
    }

    List<Column> columns() {
        List<Column> ready = columns;
        return ready == null ? decode() : ready;
    }

    Column columnAlone(int index) {
        return encoded == null || columns != null
                ? columns().get(index)
                : encoded.decodeAlone(index).orElseGet(() -> columns().get(index));
    }

    long byteSize() {
        if (encoded != null) {
            return encoded.byteSize();
        }
        long bytes = 0;
        for (Column column : columns()) {
            bytes += column.byteSize();
        }
        return bytes;
    }

    private synchronized List<Column> decode() {
        List<Column> ready = columns;
        if (ready == null) {
            ready = checked(schema, Objects.requireNonNull(encoded).decode(), size);
            columns = ready;
        }
        return ready;
    }

    static List<Column> checked(Schema schema, List<Column> columns, int size) {
        if (columns.size() != schema.size()) {
            throw new IllegalArgumentException(columns.size() + " columns were given for the fields " + schema);
        }
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            Field field = schema.field(index);
            if (column.size() != size || !column.type().equals(field.type())) {
                throw new IllegalArgumentException("field \"%s\" needs %d values of %s, but has %d of %s"
                        .formatted(field.name(), size, field.type(), column.size(), column.type()));
            }
        }
        return List.copyOf(columns);
    }
}
