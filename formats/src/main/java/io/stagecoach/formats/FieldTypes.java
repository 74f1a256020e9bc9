package io.stagecoach.formats;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives named fields their types as they are read, by the SDK's {@link Conversion}; immutable. */
public final class FieldTypes {
    /** Leaves every field as it is. */
    public static final FieldTypes NONE = new FieldTypes(Map.of(), null, null);

    private final Map<String, FieldType> types;
    private final @Nullable DateSpelling dates;
    private final @Nullable NumberSpelling numbers;

    /**
     * @param dateFormat how the fields that are typed as dates and timestamps spell a date
     * @param decimalSeparator what the fields that are typed as numbers have before a fraction
     * @throws IllegalArgumentException if either is invalid, or applies to no field
     */
    public FieldTypes(Map<String, FieldType> types, @Nullable String dateFormat, @Nullable String decimalSeparator) {
        this.types = new LinkedHashMap<>(types);
        dates = dateFormat == null ? null : new DateSpelling(dateFormat);
        numbers = decimalSeparator == null ? null : new NumberSpelling(decimalSeparator);
        if (dates != null && types.values().stream().noneMatch(FieldType::hasDate)) {
            throw new IllegalArgumentException(
                    "`dateFormat` needs `types` to say which fields are dates, as in `types: {shipped: date}`");
        }
        if (hasDecimalComma() && types.values().stream().noneMatch(FieldType::isNumber)) {
            throw new IllegalArgumentException(
                    "`decimalSeparator` needs `types` to say which fields are numbers, as in `types: {price: decimal}`");
        }
    }

    boolean hasDecimalComma() {
        return numbers != null && numbers.isComma();
    }

    /** Whether the user has said what a point in this field means. */
    boolean settlesPoints(String field) {
        for (Map.Entry<String, FieldType> entry : types.entrySet()) {
            if (entry.getKey().equalsIgnoreCase(field)) {
                return numbers != null || !entry.getValue().isNumber();
            }
        }
        return numbers != null && !numbers.isComma();
    }

    /** The typed names that are no fields of a schema. */
    public List<String> missingFrom(Schema schema) {
        List<String> missing = new ArrayList<>();
        for (String name : types.keySet()) {
            if (schema.isKnown() && schema.indexOf(name) < 0) {
                missing.add(name);
            }
        }
        return missing;
    }

    public Schema apply(Schema schema) {
        List<Field> typed = new ArrayList<>();
        for (Map.Entry<String, FieldType> entry : types.entrySet()) {
            int index = schema.indexOf(entry.getKey());
            if (index >= 0) {
                typed.add(Field.of(schema.field(index).name(), entry.getValue().type()));
            }
        }
        return typed.isEmpty() ? schema : schema.with(typed);
    }

    /** The rows whose fields have their types, with any that none has as absent. The others are rejected as they came. */
    public Batch apply(Batch batch, Conversion conversion, Rejects rejects) {
        if (types.isEmpty()) {
            return batch;
        }
        List<Column> columns = new ArrayList<>(batch.columns());
        boolean[] rejected = new boolean[batch.size()];
        for (Map.Entry<String, FieldType> entry : types.entrySet()) {
            int index = batch.schema().indexOf(entry.getKey());
            if (index < 0) {
                continue;
            }
            String name = batch.schema().field(index).name();
            Type type = entry.getValue().type();
            Conversion.Failures failures = (row, reason) -> {
                if (!rejected[row]) {
                    rejected[row] = true;
                    String message = "field \"" + name + "\" (" + type + ") can't hold \""
                            + shortened(batch.column(index).get(row)) + "\": " + reason;
                    rejects.reject(batch.row(row), ValueException.CODE, name, message);
                }
            };
            columns.set(
                    index,
                    conversion.convert(respell(batch.column(index), entry.getValue(), failures), type, failures));
        }
        Batch typed = batch.withColumns(apply(batch.schema()), columns);
        for (String name : missingFrom(batch.schema())) {
            Type type = requireNonNull(types.get(name)).type();
            typed = typed.withAdded(
                    typed.schema().with(List.of(Field.of(name, type))), List.of(Column.absent(type, batch.size())));
        }
        int[] kept =
                IntStream.range(0, batch.size()).filter(row -> !rejected[row]).toArray();
        return kept.length == batch.size() ? typed : typed.select(kept);
    }

    private static String shortened(@Nullable Object value) {
        String text = String.valueOf(value);
        return text.codePointCount(0, text.length()) <= 60
                ? text
                : text.substring(0, text.offsetByCodePoints(0, 60)) + "...";
    }

    private Column respell(Column column, FieldType type, Conversion.Failures failures) {
        Function<String, String> spelling;
        if (type.hasDate() && dates != null) {
            spelling = dates::respell;
        } else if (type.isNumber() && numbers != null) {
            spelling = numbers::respell;
        } else {
            return column;
        }
        ColumnBuilder respelled = new ColumnBuilder(column.type(), column.size());
        for (int row = 0; row < column.size(); row++) {
            try {
                if (column.get(row) instanceof String text && !text.isBlank()) {
                    respelled.add(spelling.apply(text.strip()));
                } else {
                    respelled.add(column, row);
                }
            } catch (ValueException e) {
                respelled.addNull();
                failures.failed(row, String.valueOf(e.getMessage()));
            }
        }
        return respelled.build();
    }
}
