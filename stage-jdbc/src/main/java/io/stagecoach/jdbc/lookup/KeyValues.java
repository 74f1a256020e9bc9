package io.stagecoach.jdbc.lookup;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.jdbc.naming.Names;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch's keys, as the types of the columns that they are compared with. */
final class KeyValues {
    final List<Column> columns = new ArrayList<>();

    /** The answers for the rows that need no query, by row. */
    final Map<Integer, Answer> faults = new HashMap<>();

    KeyValues(Batch batch, List<String> fields, Plan plan, Conversion conversion) {
        for (int key = 0; key < fields.size(); key++) {
            columns.add(
                    convert(unpadded(batch, fields.get(key)), key, plan.keys().get(key), conversion));
        }
    }

    /** Something that is equal for rows whose keys are; null if part of the key is NULL. */
    @Nullable
    Object identity(int row) {
        if (columns.size() == 1) {
            return comparable(columns.get(0).get(row));
        }
        List<Object> parts = new ArrayList<>(columns.size());
        for (Column column : columns) {
            Object part = comparable(column.get(row));
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return parts;
    }

    private static @Nullable Object comparable(@Nullable Object value) {
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    /** The spaces that fill a CHAR are no part of its value. */
    private static Column unpadded(Batch batch, String name) {
        Column values = Names.column(batch, name);
        int index = batch.schema().indexOf(name);
        return index < 0 ? values : batch.schema().field(index).unpadded(values);
    }

    /** Bounds are dropped, since a key that was rounded to fit could match the wrong row. */
    private Column convert(Column values, int key, Field column, Conversion conversion) {
        Type.Kind kind = column.type().kind();
        Type type = kind == Type.Kind.TEXT ? Type.TEXT : kind == Type.Kind.DECIMAL ? Type.DECIMAL : column.type();
        return conversion.convert(values, type, (row, reason) -> {
            // A number that the column can't hold is simply not there.
            if (kind != Type.Kind.INTEGER || !isNumber(requireNonNull(values.get(row)), conversion)) {
                faults.putIfAbsent(
                        row,
                        new Answer.Fault(
                                ValueException.CODE,
                                key,
                                "the key can't be compared with column \"" + column.name() + "\" (" + column.type()
                                        + "): " + reason));
            }
        });
    }

    private static boolean isNumber(Object value, Conversion conversion) {
        try {
            return conversion.convert(value, Type.DECIMAL) != null;
        } catch (ValueException e) {
            return false;
        }
    }
}
