package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fit their columns. Among inserts alone, a value is absent only where the column has a default to take.
 *
 * @param values one for each of the {@code columns}, as {@link Dialect#fit} returned it; none if the rows are
 *     {@code encoded}
 * @param encoded the rows as their source received them, if {@link Dialect#takesAsTheyAre} them
 * @param operations one for each row; none if they are all inserts. A row that is no insert has every key column, and
 *     a delete has no other
 * @param first the first row's number among all that the writer was given, from 0
 */
public record Rows(
        List<TableColumn> columns,
        List<Column> values,
        @Nullable EncodedRows encoded,
        List<Operation> operations,
        long first,
        int size) {
    /** Inserts, whose numbers don't matter. */
    public static Rows of(List<TableColumn> columns, List<Column> values, int size) {
        return new Rows(columns, values, null, List.of(), 0, size);
    }

    public boolean onlyInserts() {
        return operations.isEmpty();
    }

    public Operation operation(int row) {
        return operations.isEmpty() ? Operation.INSERT : operations.get(row);
    }

    public boolean hasAbsent() {
        for (Column column : values) {
            if (column.hasAbsent()) {
                return true;
            }
        }
        return false;
    }

    /** Whether two rows have the same operation and the same fields. */
    public boolean sameShape(int one, int other) {
        for (Column column : values) {
            if (column.isAbsent(one) != column.isAbsent(other)) {
                return false;
            }
        }
        return operation(one) == operation(other);
    }
}
