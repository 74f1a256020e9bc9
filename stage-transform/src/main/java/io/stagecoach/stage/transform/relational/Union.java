package io.stagecoach.stage.transform.relational;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The schema that holds the rows of several batches, whose fields and types may differ. */
public final class Union {
    private final Map<String, Field> fields = new LinkedHashMap<>();

    /** The fields that have had a value; the type of any other is a guess. */
    private final Set<String> settled = new HashSet<>();

    private Schema schema = Schema.UNKNOWN;

    public void add(Batch batch) {
        Schema given = batch.schema();
        if (settled.size() == fields.size() && given.equals(schema)) {
            return;
        }
        for (int index = 0; index < given.size(); index++) {
            Field field = given.field(index);
            boolean typed = field.type().kind() != Type.Kind.ANY || Columns.hasValues(batch.column(index));
            Field before = fields.get(field.name());
            if (before == null) {
                fields.put(field.name(), schema.isKnown() ? field.withNullable(true) : field);
            } else if (!typed) {
                fields.put(field.name(), before.withNullable(true));
            } else {
                fields.put(
                        field.name(), settled.contains(field.name()) ? both(before, field) : field.withNullable(true));
            }
            if (typed) {
                settled.add(field.name());
            }
        }
        Set<String> present = Set.copyOf(given.names());
        fields.replaceAll((name, field) -> present.contains(name) ? field : field.withNullable(true));
        boolean sameKey = !schema.isKnown() || schema.key().equals(given.key());
        schema = Schema.of(List.copyOf(fields.values())).withKey(sameKey ? given.key() : List.of());
    }

    /** Unknown until a batch has been added. */
    public Schema schema() {
        return schema;
    }

    /** A field, under the first one's name, that holds the values of both. */
    public static Field both(Field first, Field second) {
        boolean nullable = first.nullable() || second.nullable();
        if (first.type().equals(second.type())) {
            return first.withNullable(nullable);
        }
        return new Field(
                first.name(), first.type().kind() == second.type().kind() ? widest(first.type()) : Type.ANY, nullable);
    }

    private static Type widest(Type type) {
        return switch (type.kind()) {
            case INTEGER -> Type.BIGINT;
            case DECIMAL -> Type.DECIMAL;
            case TEXT, DATABASE -> Type.TEXT;
            case BOOLEAN, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, BYTES, UUID, JSON, LIST, ANY -> Type.ANY;
        };
    }
}
