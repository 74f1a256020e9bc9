package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Type;
import java.util.List;
import java.util.UUID;
import org.mozilla.javascript.NativeObject;

/** One of StreamSets' constants such as {@code NULL_INTEGER}. A field that is set to it is NULL. */
final class TypedNull extends NativeObject {
    static final List<String> NAMES = List.of(
            "BOOLEAN",
            "CHAR",
            "BYTE",
            "SHORT",
            "INTEGER",
            "LONG",
            "FLOAT",
            "DOUBLE",
            "DATE",
            "DATETIME",
            "TIME",
            "DECIMAL",
            "BYTE_ARRAY",
            "STRING",
            "LIST",
            "MAP");

    private static final long serialVersionUID = 1;

    /** The constant for a NULL of the given type. */
    static String nameFor(Type type) {
        return "NULL_"
                + switch (type.kind()) {
                    case BOOLEAN, FLOAT, DOUBLE, DECIMAL, DATE, TIME, LIST ->
                        type.kind().name();
                    case INTEGER ->
                        type.equals(Type.SMALLINT) ? "SHORT" : type.equals(Type.INTEGER) ? "INTEGER" : "LONG";
                    case TIMESTAMP, TIMESTAMP_TZ -> "DATETIME";
                    case BYTES -> "BYTE_ARRAY";
                    case TEXT, UUID, JSON, DATABASE, ANY -> "STRING";
                };
    }
}
