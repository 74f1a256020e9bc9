package io.stagecoach.jdbc.source;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.RowReader;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes NULL of MySQL's {@code 0000-00-00}. */
final class ZeroDates {
    private static final Set<Type> TYPES = Set.of(Type.DATE, Type.TIMESTAMP, Type.TIMESTAMP_TZ);

    private ZeroDates() {}

    static RowReader asNull(RowReader reader) {
        return batchSize -> {
            Batch batch = reader.read(batchSize);
            return batch == null
                    ? null
                    : batch.withColumns(
                            batch.schema(),
                            batch.columns().stream().map(ZeroDates::asNull).toList());
        };
    }

    private static Column asNull(Column values) {
        if (!TYPES.contains(values.type()) || IntStream.range(0, values.size()).noneMatch(row -> isZero(values, row))) {
            return values;
        }
        ColumnBuilder changed = new ColumnBuilder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (isZero(values, row)) {
                changed.addNull();
            } else {
                changed.add(values, row);
            }
        }
        return changed.build();
    }

    private static boolean isZero(Column values, int row) {
        return !values.isPacked(row) && values.get(row) instanceof String special && special.startsWith("0000-00-00");
    }
}
