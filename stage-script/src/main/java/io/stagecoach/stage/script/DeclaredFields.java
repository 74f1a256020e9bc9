package io.stagecoach.stage.script;

import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The option {@code fields}: the fields that a script sets, as a list of names or a map from names to types. */
public final class DeclaredFields {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(([1-9]\\d{0,3}), ?(\\d{1,4})\\)");

    private final List<Field> fields = new ArrayList<>();

    public DeclaredFields(@Nullable Object option) {
        if (option instanceof Map<?, ?> types) {
            types.forEach((name, type) -> fields.add(Field.of(String.valueOf(name), typeNamed(String.valueOf(type)))));
        } else if (option instanceof List<?> names && names.stream().allMatch(String.class::isInstance)) {
            names.stream().distinct().forEach(name -> fields.add(Field.of((String) name, Type.ANY)));
        } else if (option != null) {
            throw refusal("must be a list of names, or a map from names to types");
        }
    }

    /** The fields, of type {@link Type#ANY} where the values are to decide. */
    public List<Field> list() {
        return fields;
    }

    /** The fields that have a type, by name. */
    public static Map<String, Field> typed(List<Field> fields) {
        return fields.stream()
                .filter(field -> !isUntyped(field))
                .collect(Collectors.toMap(Field::name, field -> field));
    }

    /** Whether the value decides the field's type. */
    public static boolean isUntyped(Field field) {
        return field.type().kind() == Type.Kind.ANY;
    }

    /** A value as the type of its field. */
    public static @Nullable Object convert(@Nullable Object value, Field field, Conversion conversion) {
        try {
            return value == null ? null : conversion.convert(value, field.type());
        } catch (ValueException e) {
            throw new ValueException("it can't be " + field.type() + ": " + e.getMessage());
        }
    }

    /** Adds what {@link #convert} gave, which may be a special value such as {@code infinity}. */
    public static void add(ColumnBuilder column, @Nullable Object value) {
        Type.Kind kind = column.type().kind();
        if (value instanceof String special
                && kind != Type.Kind.TEXT
                && kind != Type.Kind.JSON
                && kind != Type.Kind.ANY) {
            column.addSpecial(special);
        } else {
            column.add(value);
        }
    }

    private static Type typeNamed(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(word);
        if (decimal.matches()) {
            return Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (word) {
            case "text", "string" -> Type.TEXT;
            case "boolean" -> Type.BOOLEAN;
            case "integer", "bigint" -> Type.BIGINT;
            case "decimal", "bignumber" -> Type.DECIMAL;
            case "double", "number" -> Type.DOUBLE;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp" -> Type.TIMESTAMP;
            case "timestamptz" -> Type.TIMESTAMP_TZ;
            case "bytes", "binary" -> Type.BYTES;
            case "uuid" -> Type.UUID;
            case "json" -> Type.JSON;
            case "any" -> Type.ANY;
            default ->
                throw refusal("has no type \"" + name + "\". The types are text, boolean, integer, decimal,"
                        + " decimal(10,2), double, date, time, timestamp, timestamptz, bytes, uuid, json and any.");
        };
    }

    private static StageException refusal(String reason) {
        return new StageException("bad-option", "\"fields\" " + reason).atOption("fields");
    }
}
