package io.stagecoach.jdbc.generic;

import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.TableName;
import java.util.List;
import java.util.UUID;

/** Chooses types whose affinity leaves the values alone. */
final class SqliteDefinitions extends GenericDefinitions {
    /** A double holds any number of so many digits. */
    private static final int EXACT_DIGITS = 15;

    SqliteDefinitions(Session session) {
        super(session);
    }

    @Override
    public boolean tellsCaseApart() {
        return false;
    }

    @Override
    public boolean hasUntypedColumns() {
        return true;
    }

    @Override
    public Plan plan(TableName table, List<Field> fields, List<String> key, boolean whole) {
        return Plan.of(fields.stream().map(field -> spell(field.type())).toList());
    }

    private static String spell(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> "BOOLEAN";
            // A key that is declared INTEGER would number the rows that have none.
            case INTEGER -> "BIGINT";
            case FLOAT, DOUBLE -> "DOUBLE";
            case DECIMAL ->
                type.precision() > 0 && type.precision() <= EXACT_DIGITS
                        ? "DECIMAL(" + type.precision() + "," + type.scale() + ")"
                        : "TEXT";
            case BYTES -> "BLOB";
            case ANY -> "";
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, TEXT, UUID, JSON, DATABASE, LIST -> "TEXT";
        };
    }
}
