package io.stagecoach.stage.transform.expression;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import org.jspecify.annotations.Nullable;

/**
 * What a part of an expression comes to in each row. A fault is carried as a value, in a row that is NULL, so that it
 * only counts if the result depends on it.
 *
 * @param mask maps a row to its place in the column: all bits, or none for a constant, which is held once
 */
record Vector(Column column, int mask, Faults faults) {
    static Vector of(Column column, Faults faults) {
        return new Vector(column, -1, faults);
    }

    Vector asConstant() {
        return new Vector(column, 0, faults);
    }

    boolean isNull(int row) {
        return column.isNull(row & mask);
    }

    boolean isPacked(int row) {
        return column.isPacked(row & mask);
    }

    long packed(int row) {
        return column.packed(row & mask);
    }

    boolean isTrue(int row) {
        return isPacked(row) && packed(row) != 0;
    }

    double floating(int row) {
        return Double.longBitsToDouble(packed(row));
    }

    int scale(int row) {
        return column.scale(row & mask);
    }

    @Nullable
    Fault fault(int row) {
        return faults.get(row & mask);
    }

    /** The value of a row that is not NULL; a special value is a {@code String}. */
    Object get(int row) {
        return requireNonNull(column.get(row & mask));
    }

    /** The value of a row that is not NULL, for a calculation. */
    Object ordinary(int row) {
        Object value = get(row);
        if (value instanceof String && !isPacked(row) && column.type().kind() != Type.Kind.ANY) {
            throw new ValueException("nothing can be calculated from " + value);
        }
        return value;
    }

    /** Adds a row as it is, but for an absent one, which becomes NULL. */
    void copy(int row, ColumnBuilder out, Faults outFaults) {
        if (isNull(row)) {
            out.addNull();
            outFaults.add(row, fault(row));
        } else {
            out.add(column, row & mask);
        }
    }
}
