package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import java.util.List;

/**
 * Rows that fit their columns. A value is absent only where the column has a default to take.
 *
 * @param values one for each of the {@code columns}, as {@link Dialect#fit} returned it
 */
public record Rows(List<TableColumn> columns, List<Column> values, int size) {
    public boolean hasAbsent() {
        for (Column column : values) {
            if (column.hasAbsent()) {
                return true;
            }
        }
        return false;
    }
}
