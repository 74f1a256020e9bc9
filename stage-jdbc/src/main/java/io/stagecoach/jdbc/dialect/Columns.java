package io.stagecoach.jdbc.dialect;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.util.function.Function;
import java.util.function.Predicate;

/** Work on columns value by value, for what is too rare to need a fast path. */
public final class Columns {
    private Columns() {}

    /** A column of the given type, with each value changed. NULL and absent stay as they are. */
    public static Column map(Column values, Type type, Function<Object, Object> change) {
        ColumnBuilder changed = new ColumnBuilder(type, values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value == null) {
                changed.add(values, row);
            } else {
                changed.add(change.apply(value));
            }
        }
        return changed.build();
    }

    public static Column absentAsNull(Column values) {
        if (!values.hasAbsent()) {
            return values;
        }
        ColumnBuilder filled = new ColumnBuilder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isAbsent(row)) {
                filled.addNull();
            } else {
                filled.add(values, row);
            }
        }
        return filled.build();
    }

    /** Reports each value that does not pass the test. */
    public static void require(Column values, Predicate<Object> test, String reason, Conversion.Failures failures) {
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            if (value != null && !test.test(value)) {
                failures.failed(row, reason);
            }
        }
    }
}
