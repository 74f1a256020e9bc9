package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.EncodedRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fit their columns. A value is absent only where the column has a default to take.
 *
 * @param values one for each of the {@code columns}, as {@link Dialect#fit} returned it; none if the rows are
 *     {@code encoded}
 * @param encoded the rows as their source received them, if {@link Dialect#takesAsTheyAre} them
 */
public record Rows(
        List<TableColumn> columns,
        List<Column> values,
        @Nullable EncodedRows encoded,
        int size) {
    public boolean hasAbsent() {
        for (Column column : values) {
            if (column.hasAbsent()) {
                return true;
            }
        }
        return false;
    }
}
