package io.stagecoach.jdbc.writing;

import static io.stagecoach.jdbc.dialect.BitStrings.isNumber;

import io.stagecoach.api.Column;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Types for columns of which only some values have been seen. */
final class Guesses {
    /** A decimal column of so many digits stands for one without bounds. */
    private static final int WIDE_DECIMAL = 65;

    private Guesses() {}

    /** @param untyped whether the database has columns that take any value as it is */
    static Type first(Column values, boolean untyped) {
        Type type = seen(values).orElse(Type.TEXT);
        return untyped && (isNumber(type) || type.equals(Type.BOOLEAN)) ? Type.ANY : type;
    }

    /** The type that a column needs for these values too, if its own would refuse or change them. */
    static Optional<Type> wider(TableColumn column, Column values) {
        Type have = column.declared().equals("tinyint(1)") ? Type.BOOLEAN : column.type();
        boolean takesAll = switch (have.kind()) {
            case TEXT, JSON, DATABASE, LIST, ANY -> true;
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, BYTES, UUID -> false;
        };
        return takesAll ? Optional.empty() : seen(values).flatMap(got -> wider(have, got));
    }

    private static Optional<Type> wider(Type have, Type got) {
        if (have.equals(got) || (have.equals(Type.DOUBLE) && got.kind() != Type.Kind.DECIMAL && isNumber(got))) {
            return Optional.empty();
        }
        if (have.kind() == Type.Kind.INTEGER && got.kind() == Type.Kind.INTEGER) {
            return have.precision() < got.precision() ? Optional.of(got) : Optional.empty();
        }
        if (isNumber(got) && (have.kind() == Type.Kind.INTEGER || have.kind() == Type.Kind.DECIMAL)) {
            boolean unbounded =
                    have.kind() == Type.Kind.DECIMAL && (have.precision() == 0 || have.precision() >= WIDE_DECIMAL);
            return unbounded ? Optional.empty() : Optional.of(Type.DECIMAL);
        }
        return Optional.of(Type.TEXT);
    }

    /** A type without bounds that holds the values; nothing if there are none. */
    private static Optional<Type> seen(Column values) {
        Type type = values.type();
        boolean any = false;
        boolean numbers = true;
        boolean nested = false;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                if (type.kind() != Type.Kind.ANY && type.kind() != Type.Kind.LIST) {
                    return Optional.of(
                            type.kind() == Type.Kind.TEXT
                                    ? Type.TEXT
                                    : type.kind() == Type.Kind.DECIMAL ? Type.DECIMAL : type);
                }
                Object value = values.get(row);
                any = true;
                numbers &= value instanceof Number;
                nested |= value instanceof List || value instanceof Map;
            }
        }
        return any ? Optional.of(nested ? Type.JSON : numbers ? Type.DECIMAL : Type.TEXT) : Optional.empty();
    }
}
