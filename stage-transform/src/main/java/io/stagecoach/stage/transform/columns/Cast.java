package io.stagecoach.stage.transform.columns;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.formats.DatePattern;
import java.time.LocalTime;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives columns a type, exactly or with a fault.
 *
 * @param format how text that becomes a date or time is written, or how such a value is to be written as text
 */
public record Cast(Type type, @Nullable DatePattern format) {
    /** @throws IllegalArgumentException if the format does not suit the type */
    public Cast {
        if (format != null && TypeNames.isTemporal(type)) {
            format.requireReads(type);
        } else if (format != null && type.kind() != Type.Kind.TEXT) {
            throw new IllegalArgumentException("a date format is for dates, times and text, not for " + type);
        }
    }

    /** The casts that two options of a stage ask for, by field. */
    public static Map<String, Cast> of(Map<String, String> types, String option, Map<String, String> formats) {
        for (String name : formats.keySet()) {
            if (!types.containsKey(name)) {
                throw new StageException("bad-option", "\"" + name + "\" has a format, but no type in `" + option + "`")
                        .atOption("formats");
            }
        }
        Map<String, Cast> casts = new LinkedHashMap<>();
        types.forEach((name, written) -> {
            Type type = Options.read(option, () -> TypeNames.parse(written));
            String format = formats.get(name);
            casts.put(
                    name,
                    Options.read("formats", () -> new Cast(type, format == null ? null : new DatePattern(format))));
        });
        return casts;
    }

    /** Whether any value of one type converts to the other. */
    public static boolean isPossible(Type from, Type to) {
        return from.kind() == to.kind() || family(from) == family(to) || isOpen(from) || isOpen(to);
    }

    private static boolean isOpen(Type type) {
        return TypeNames.holdsText(type) || type.kind() == Type.Kind.ANY;
    }

    private static Type.Kind family(Type type) {
        if (TypeNames.isNumber(type) || type.kind() == Type.Kind.BOOLEAN) {
            return Type.Kind.DECIMAL;
        } else if (TypeNames.hasDate(type)) {
            return Type.Kind.TIMESTAMP;
        }
        return type.kind() == Type.Kind.UUID ? Type.Kind.BYTES : type.kind();
    }

    /** The converted column, with NULL in each row that gained a fault. */
    public Column apply(Column column, @Nullable String field, Conversion conversion, Faults faults) {
        Conversion.Failures failures =
                (row, reason) -> faults.add(row, Fault.ofValue(field, column.get(row), type, reason));
        return conversion.convert(
                format == null ? column : formatted(column, format, conversion, failures), type, failures);
    }

    private Column formatted(Column column, DatePattern pattern, Conversion conversion, Conversion.Failures failures) {
        ColumnBuilder result = ColumnBuilder.inferring();
        for (int row = 0; row < column.size(); row++) {
            Object value = column.get(row);
            try {
                if (value == null) {
                    result.add(column, row);
                } else if (type.kind() == Type.Kind.TEXT) {
                    Object local = value instanceof LocalTime ? value : conversion.convert(value, Type.TIMESTAMP);
                    result.add(local instanceof TemporalAccessor time ? pattern.format(time) : local);
                } else if (value instanceof String || value instanceof Long) {
                    result.add(pattern.parse(value.toString()));
                } else {
                    result.add(value);
                }
            } catch (ValueException e) {
                result.addNull();
                failures.failed(row, String.valueOf(e.getMessage()));
            }
        }
        return result.build();
    }
}
