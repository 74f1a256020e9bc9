package io.stagecoach.formats;

import io.stagecoach.api.Type;

/** A type that a field can be given by name, where its store keeps no record of one. */
public enum FieldType {
    TEXT,
    BYTES,
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    UUID,
    JSON;

    public Type type() {
        return switch (this) {
            case TEXT -> Type.TEXT;
            case BYTES -> Type.BYTES;
            case BOOLEAN -> Type.BOOLEAN;
            case SMALLINT -> Type.SMALLINT;
            case INTEGER -> Type.INTEGER;
            case BIGINT -> Type.BIGINT;
            case DECIMAL -> Type.DECIMAL;
            case FLOAT -> Type.FLOAT;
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
        return this == SMALLINT
                || this == INTEGER
                || this == BIGINT
                || this == DECIMAL
                || this == FLOAT
                || this == DOUBLE;
    }

    boolean hasDate() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMPTZ;
    }
}
