package io.stagecoach.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Encoded rows to which {@link Batch#withAdded} has added fields. A target that knows their encoding need only encode
 * the added ones.
 *
 * @param first the rows as their source received them
 * @param added a column for each further field
 */
public record ExtendedRows(Batch first, List<Column> added) implements EncodedRows {
    public ExtendedRows {
        added = List.copyOf(added);
    }

    @Override
    public long byteSize() {
        return first.byteSize() + added.stream().mapToLong(Column::byteSize).sum();
    }

    @Override
    public List<Column> decode() {
        List<Column> all = new ArrayList<>(first.columns());
        all.addAll(added);
        return all;
    }

    @Override
    public Optional<Column> decodeAlone(int field) {
        int place = field - first.schema().size();
        return Optional.of(place < 0 ? first.columnAlone(field) : added.get(place));
    }
}
