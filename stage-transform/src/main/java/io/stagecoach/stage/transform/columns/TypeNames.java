package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.relational.Names;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Reads the names of types, in the SDK's spelling and in SQL's usual ones. */
public final class TypeNames {
    private static final List<String> USUAL = List.of(
            "text",
            "boolean",
            "smallint",
            "integer",
            "bigint",
            "decimal",
            "float",
            "double",
            "date",
            "time",
            "timestamp",
            "timestamptz",
            "bytes",
            "uuid",
            "json");

    private TypeNames() {}

    /** @throws IllegalArgumentException if there is no such type */
    public static Type parse(String written) {
        String text = StringUtils.normalizeSpace(written).toLowerCase(Locale.ROOT);
        String name = StringUtils.substringBefore(text, "(").strip();
        Type type = named(name);
        String bounds = StringUtils.deleteWhitespace(text.substring(name.length()));
        if (bounds.isEmpty()) {
            return type;
        }
        if (bounds.matches("\\([1-9]\\d{0,8}\\)") && type.equals(Type.TEXT)) {
            return Type.text(Integer.parseInt(StringUtils.strip(bounds, "()")));
        }
        if (bounds.matches("\\([1-9]\\d{0,2}(,\\d{1,3})?\\)") && type.equals(Type.DECIMAL)) {
            String[] numbers = StringUtils.split(bounds, "(,)");
            return Type.decimal(Integer.parseInt(numbers[0]), numbers.length > 1 ? Integer.parseInt(numbers[1]) : 0);
        }
        throw new IllegalArgumentException(
                "there is no type \"" + written + "\". Bounds are written as in text(20) and decimal(10,2).");
    }

    private static Type named(String name) {
        return switch (name) {
            case "text", "varchar", "char", "character varying", "string" -> Type.TEXT;
            case "boolean", "bool" -> Type.BOOLEAN;
            case "smallint" -> Type.SMALLINT;
            case "integer", "int" -> Type.INTEGER;
            case "bigint" -> Type.BIGINT;
            case "decimal", "numeric" -> Type.DECIMAL;
            case "float", "real" -> Type.FLOAT;
            case "double", "double precision" -> Type.DOUBLE;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp", "datetime", "timestamp without time zone" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.TIMESTAMP_TZ;
            case "bytes", "bytea" -> Type.BYTES;
            case "uuid" -> Type.UUID;
            case "json" -> Type.JSON;
            default ->
                throw new IllegalArgumentException("there is no type \"" + name + "\"." + Names.offer(name, USUAL));
        };
    }

    public static boolean isNumber(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.INTEGER || kind == Type.Kind.DECIMAL || isFloating(type);
    }

    /** Whether it is text, JSON or a database's own type. */
    public static boolean holdsText(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.TEXT || kind == Type.Kind.JSON || kind == Type.Kind.DATABASE;
    }

    public static boolean isFloating(Type type) {
        return type.kind() == Type.Kind.FLOAT || type.kind() == Type.Kind.DOUBLE;
    }

    /** Whether it is a date or either timestamp. */
    public static boolean hasDate(Type type) {
        Type.Kind kind = type.kind();
        return kind == Type.Kind.DATE || kind == Type.Kind.TIMESTAMP || kind == Type.Kind.TIMESTAMP_TZ;
    }

    /** Whether it is a date, a time of day or either timestamp. */
    public static boolean isTemporal(Type type) {
        return hasDate(type) || type.kind() == Type.Kind.TIME;
    }
}
