package io.stagecoach.formats;

import io.stagecoach.api.Type;

/** A type that a field can be given as it is read. */
public enum FieldType {
    TEXT,
    BOOLEAN,
    INTEGER,
    BIGINT,
    DECIMAL,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    UUID,
    JSON;

    Type type() {
        return switch (this) {
            case TEXT -> Type.TEXT;
            case BOOLEAN -> Type.BOOLEAN;
            case INTEGER -> Type.INTEGER;
            case BIGINT -> Type.BIGINT;
            case DECIMAL -> Type.DECIMAL;
            case DOUBLE -> Type.DOUBLE;
            case DATE -> Type.DATE;
            case TIME -> Type.TIME;
            case TIMESTAMP -> Type.TIMESTAMP;
            case TIMESTAMPTZ -> Type.TIMESTAMP_TZ;
            case UUID -> Type.UUID;
            case JSON -> Type.JSON;
        };
    }

    boolean isNumber() {
        return this == INTEGER || this == BIGINT || this == DECIMAL || this == DOUBLE;
    }

    boolean hasDate() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMPTZ;
    }
}
