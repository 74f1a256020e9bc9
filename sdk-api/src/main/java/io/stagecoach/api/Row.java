package io.stagecoach.api;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A view of one row of a batch. It stays valid for good, and keeps its whole batch in memory.
 *
 * <p>A field is found by its exact name, else ignoring case. The typed getters convert exactly or throw
 * {@link ValueException}, as those that return a primitive also do for NULL.
 */
public final class Row {
    private static final Conversion ZONELESS = new Conversion(Optional.empty());

    private final Batch batch;
    private final int index;

    Row(Batch batch, int index) {
        this.batch = batch;
        this.index = index;
    }

    /** An insert with the given fields, in the map's order. */
    public static Row of(Map<String, ? extends @Nullable Object> values) {
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        ColumnBuilder builder = ColumnBuilder.inferring();
        values.forEach((name, value) -> {
            builder.add(value);
            fields.add(Field.of(name, builder.type()));
            columns.add(builder.build());
        });
        return Batch.of(Schema.of(fields), columns, 1).row(0);
    }

    /** The value, of the class that its {@link Type.Kind} names; null if it is NULL or the row has no such field. */
    public @Nullable Object get(String field) {
        Column column = column(field);
        return column == null ? null : column.get(index);
    }

    /** The value as the given type; null if it is NULL or the row has no such field. */
    public @Nullable Object get(String field, Type type) {
        Column column = column(field);
        try {
            return column == null ? null : ZONELESS.convert(column, index, type);
        } catch (ValueException e) {
            throw fault(field, "can't be read as " + type + ": " + e.getMessage());
        }
    }

    public @Nullable String getString(String field) {
        Column column = column(field);
        return (String)
                (isPacked(column, Type.Kind.TEXT) && column != null ? column.get(index) : get(field, Type.TEXT));
    }

    public @Nullable BigDecimal getDecimal(String field) {
        Column column = column(field);
        Object value =
                isPacked(column, Type.Kind.DECIMAL) && column != null ? column.get(index) : get(field, Type.DECIMAL);
        if (value instanceof String special) {
            throw fault(field, "can't be read as " + Type.DECIMAL + ": it is " + special);
        }
        return (BigDecimal) value;
    }

    public long getLong(String field) {
        Column column = column(field);
        return isPacked(column, Type.Kind.INTEGER) && column != null
                ? column.packed(index)
                : (Long) require(field, Type.BIGINT);
    }

    public double getDouble(String field) {
        Column column = column(field);
        return isPacked(column, Type.Kind.DOUBLE) && column != null
                ? Double.longBitsToDouble(column.packed(index))
                : (Double) require(field, Type.DOUBLE);
    }

    public boolean getBoolean(String field) {
        Column column = column(field);
        return (isPacked(column, Type.Kind.BOOLEAN) && column != null)
                ? column.packed(index) != 0
                : (Boolean) require(field, Type.BOOLEAN);
    }

    /** Whether the field is NULL or the row has no such field. */
    public boolean isNull(String field) {
        Column column = column(field);
        return column == null || column.isNull(index);
    }

    /** Whether the row has the field, even as NULL. */
    public boolean has(String field) {
        Column column = column(field);
        return column != null && !column.isAbsent(index);
    }

    public Operation operation() {
        return batch.operation(index);
    }

    /** The fields that the row has, in order, as a new map. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int place = 0; place < batch.schema().size(); place++) {
            if (!batch.column(place).isAbsent(index)) {
                values.put(
                        batch.schema().field(place).name(), batch.column(place).get(index));
            }
        }
        return values;
    }

    public Batch batch() {
        return batch;
    }

    /** The row's place in its {@link #batch}. */
    public int index() {
        return index;
    }

    /** Where the row came from, such as {@code row 2 of shop}; empty if that is not known. */
    public String origin() {
        return batch.origin(index);
    }

    @Override
    public String toString() {
        return TextForm.format(toMap());
    }

    private @Nullable Column column(String field) {
        int place = batch.schema().indexOf(field);
        return place < 0 ? null : batch.column(place);
    }

    private boolean isPacked(@Nullable Column column, Type.Kind kind) {
        return column != null && column.type().kind() == kind && column.isPacked(index);
    }

    private Object require(String field, Type type) {
        Object value = get(field, type);
        if (value == null) {
            throw fault(field, has(field) ? "is NULL" : "is not among " + toMap().keySet());
        } else if (value instanceof String special) {
            throw fault(field, "can't be read as " + type + ": it is " + special);
        }
        return value;
    }

    private ValueException fault(String field, String problem) {
        String origin = origin();
        return new ValueException("field \"" + field + "\" " + problem + (origin.isEmpty() ? "" : " (" + origin + ")"));
    }
}
