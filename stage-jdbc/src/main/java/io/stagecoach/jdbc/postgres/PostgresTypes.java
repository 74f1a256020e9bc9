package io.stagecoach.jdbc.postgres;

import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Declaration;
import io.stagecoach.jdbc.dialect.TableColumn;
import java.util.Optional;
import java.util.UUID;
import org.postgresql.core.Oid;

/** Relates PostgreSQL's types to the SDK's. */
final class PostgresTypes {
    /** A type modifier counts these bytes of a value's header. */
    private static final int HEADER = 4;

    static final int MONEY_DIGITS = 19;

    private PostgresTypes() {}

    /** The type that holds a column's values; nothing if only their text form does. */
    static Optional<Type> of(int oid, int modifier) {
        return Optional.ofNullable(
                switch (oid) {
                    case Oid.BOOL -> Type.BOOLEAN;
                    case Oid.INT2 -> Type.SMALLINT;
                    case Oid.INT4 -> Type.INTEGER;
                    case Oid.INT8 -> Type.BIGINT;
                    case Oid.FLOAT4 -> Type.FLOAT;
                    case Oid.FLOAT8 -> Type.DOUBLE;
                    case Oid.NUMERIC -> numeric(modifier);
                    case Oid.TEXT, Oid.NAME -> Type.TEXT;
                    case Oid.VARCHAR, Oid.BPCHAR -> modifier < HEADER ? Type.TEXT : Type.text(modifier - HEADER);
                    case Oid.BYTEA -> Type.BYTES;
                    case Oid.DATE -> Type.DATE;
                    case Oid.TIME -> Type.TIME;
                    case Oid.TIMESTAMP -> Type.TIMESTAMP;
                    case Oid.TIMESTAMPTZ -> Type.TIMESTAMP_TZ;
                    case Oid.UUID -> Type.UUID;
                    case Oid.JSON, Oid.JSONB -> Type.JSON;
                    default -> null;
                });
    }

    /** What follows the name of a type for which {@link #of} has an answer. */
    static String size(int oid, int modifier) {
        return modifier < 0
                ? ""
                : switch (oid) {
                    case Oid.NUMERIC -> numeric(modifier).toString().substring("decimal".length());
                    case Oid.VARCHAR, Oid.BPCHAR -> "(" + (modifier - HEADER) + ")";
                    default -> "(" + modifier + ")";
                };
    }

    private static Type numeric(int modifier) {
        int precision = (modifier - HEADER) >> 16;
        int scale = (modifier - HEADER) & 0xFFFF;
        // A scale that is negative, or above the precision, is left for the server to apply.
        return modifier < HEADER || scale > precision ? Type.DECIMAL : Type.decimal(precision, scale);
    }

    /** Whether values of the type are held as the server's text for them. */
    static boolean heldAsText(Type type) {
        return type.kind() == Type.Kind.JSON || type.kind() == Type.Kind.DATABASE;
    }

    /** The type to cast to, so that a value arrives in the binary form that {@link CopyDecoder} expects. */
    static String wireType(Field field) {
        Type type = field.type();
        return switch (type.kind()) {
            case BOOLEAN -> "bool";
            case INTEGER -> "int" + type.precision() / Byte.SIZE;
            case FLOAT -> "float4";
            case DOUBLE -> "float8";
            case DECIMAL -> "numeric";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamp";
            case TIMESTAMP_TZ -> "timestamptz";
            case BYTES -> "bytea";
            case UUID -> "uuid";
            // The one text type that every other turns into with its trailing spaces.
            case TEXT, LIST, ANY -> "bpchar";
            case JSON -> Declaration.of(field).typeIn(Declaration.POSTGRESQL).equals("jsonb") ? "jsonb" : "bpchar";
            // The cast from inet to text adds a mask that the value was not written with.
            case DATABASE ->
                type.databaseName().equals("inet")
                        ? "name"
                        : BinaryArray.cast(type).orElse("text");
        };
    }

    /** Whether {@link BinaryEncoder} writes the column's type. It knows nothing that a user defined. */
    static boolean hasBinaryForm(TableColumn column) {
        String declared = column.declared();
        int modifier = declared.indexOf('(');
        return column.type().kind() != Type.Kind.DATABASE
                && switch (modifier < 0 ? declared : declared.substring(0, modifier)) {
                    case "boolean", "smallint", "integer", "bigint", "real", "double precision", "numeric" -> true;
                    case "text", "character varying", "character", "bpchar", "name", "bytea", "uuid" -> true;
                    case "date", "time", "time without time zone", "json", "jsonb" -> true;
                    case "timestamp", "timestamp without time zone", "timestamp with time zone" -> true;
                    default -> false;
                };
    }
}
