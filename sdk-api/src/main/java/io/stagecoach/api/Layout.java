package io.stagecoach.api;

import java.util.UUID;

/** How a column holds its values. */
enum Layout {
    /** One {@code long} a row. */
    PACKED,
    /** A run of bytes a row. */
    BYTES,
    /** One object a row. */
    OBJECTS;

    static Layout of(Type.Kind kind) {
        return switch (kind) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> PACKED;
            case TEXT, BYTES, UUID, JSON, DATABASE -> BYTES;
            case LIST, ANY -> OBJECTS;
        };
    }
}
