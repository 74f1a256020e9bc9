package io.stagecoach.stage.hbase;

import io.stagecoach.api.Type;

/** The type of the values in a cell or a part of a key, of which HBase keeps no record. */
public enum CellType {
    TEXT,
    BYTES,
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIME,
    TIMESTAMP,
    TIMESTAMPTZ,
    UUID,
    JSON;

    Type type() {
        return switch (this) {
            case TEXT -> Type.TEXT;
            case BYTES -> Type.BYTES;
            case BOOLEAN -> Type.BOOLEAN;
            case SMALLINT -> Type.SMALLINT;
            case INTEGER -> Type.INTEGER;
            case BIGINT -> Type.BIGINT;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case DECIMAL -> Type.DECIMAL;
            case DATE -> Type.DATE;
            case TIME -> Type.TIME;
            case TIMESTAMP -> Type.TIMESTAMP;
            case TIMESTAMPTZ -> Type.TIMESTAMP_TZ;
            case UUID -> Type.UUID;
            case JSON -> Type.JSON;
        };
    }
}
