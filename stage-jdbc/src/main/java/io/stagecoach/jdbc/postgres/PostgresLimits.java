package io.stagecoach.jdbc.postgres;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Columns;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.UUID;

/** Finds the values that are of a column's type, and that PostgreSQL still can't hold. */
final class PostgresLimits {
    /** 24 November 4714 BC. This and the other limits count from 1970. */
    private static final long FIRST_DAY = -2_440_588;

    private static final long LAST_DAY = 2_145_042_905;
    private static final long FIRST_SECOND = FIRST_DAY * 86_400;
    private static final long END_SECOND = 9_224_318_016_000L;
    private static final int DIGITS_BEFORE_POINT = 131_072;
    private static final int DIGITS_AFTER_POINT = 16_383;
    private static final String OUT_OF_RANGE = "it is out of range";

    private PostgresLimits() {}

    static void check(Column values, TableColumn column, Conversion.Failures failures) {
        if (column.declared().equals("money")) {
            // Older servers wrap around.
            Columns.require(
                    values,
                    amount -> amount instanceof BigDecimal number
                            && number.unscaledValue().bitLength() < Long.SIZE,
                    OUT_OF_RANGE,
                    failures);
        }
        switch (values.type().kind()) {
            case TEXT, JSON, DATABASE -> checkText(values, failures);
            case DATE -> checkRange(values, FIRST_DAY, LAST_DAY, failures);
            case TIMESTAMP, TIMESTAMP_TZ ->
                checkRange(values, FIRST_SECOND * Epoch.MICROS_PER_SECOND, Long.MAX_VALUE, failures);
            case DECIMAL, TIME -> checkRange(values, Long.MIN_VALUE, Long.MAX_VALUE, failures);
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, BYTES, UUID, LIST, ANY -> {}
        }
    }

    private static void checkText(Column values, Conversion.Failures failures) {
        if (values.holdsZeroByte()) {
            for (int row = 0; row < values.size(); row++) {
                if (values.get(row) instanceof String text && text.indexOf('\0') >= 0) {
                    failures.failed(row, "PostgreSQL has no place for the NUL character");
                }
            }
        }
    }

    private static void checkRange(Column values, long least, long most, Conversion.Failures failures) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isPacked(row)) {
                if (values.packed(row) < least || values.packed(row) > most) {
                    failures.failed(row, OUT_OF_RANGE);
                }
            } else if (!values.isNull(row)) {
                Object value = requireNonNull(values.get(row));
                if (!holds(values.type().kind(), value)) {
                    failures.failed(row, value instanceof String ? "PostgreSQL has no such value" : OUT_OF_RANGE);
                }
            }
        }
    }

    private static boolean holds(Type.Kind kind, Object value) {
        if (value instanceof String special) {
            return kind == Type.Kind.TIME
                    ? special.equals(Epoch.END_OF_DAY)
                    : special.equalsIgnoreCase(Epoch.INFINITY)
                            || special.equalsIgnoreCase(Epoch.MINUS_INFINITY)
                            || (kind == Type.Kind.DECIMAL && special.equalsIgnoreCase(Numerics.NAN));
        }
        if (value instanceof BigDecimal number) {
            return number.scale() <= DIGITS_AFTER_POINT
                    && (long) number.precision() - number.scale() <= DIGITS_BEFORE_POINT;
        }
        if (value instanceof LocalTime) {
            return true;
        }
        long second = Epoch.instant(value).getEpochSecond();
        return second >= FIRST_SECOND && second < END_SECOND;
    }
}
