package io.stagecoach.jdbc.source;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Split;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Split} stands for.
 *
 * @param table null for the {@code query}
 * @param key the columns along which it can be resumed; none if it can't
 * @param condition what the database's own way of dividing a table makes of it; or empty
 * @param column the kind and the name of the column by whose ranges the table is divided; or empty
 * @param range its range of that column
 */
record Slice(@Nullable TableName table, List<String> key, String condition, String column, Slice.Range range) {
    /** The rows after one point and up to another; and if {@code nulls}, instead those that have no value. */
    record Range(List<String> after, List<String> upTo, boolean nulls) {
        static final Range ALL = new Range(List.of(), List.of(), false);
        static final Range NULLS = new Range(List.of(), List.of(), true);

        List<Sql> conditions(Session session, Ordering order) throws SQLException {
            return nulls ? List.of(order.hasNull(session)) : order.between(session, after, upTo);
        }
    }

    static Slice whole(@Nullable TableName table, List<String> key) {
        return new Slice(table, key, "", "", Range.ALL);
    }

    Slice where(String newCondition) {
        return new Slice(table, key, newCondition, "", Range.ALL);
    }

    Slice within(Field field, Range newRange) {
        return new Slice(table, key, "", field.type().kind() + " " + field.name(), newRange);
    }

    /** Whether it is a part of its table by where the rows are stored. */
    boolean isByStorage() {
        return !condition.isEmpty();
    }

    /** The conditions that its rows meet. */
    List<Sql> conditions(Session session, Conversion conversion) throws SQLException {
        if (column.isEmpty()) {
            return condition.isEmpty() ? List.of() : List.of(Sql.of(condition));
        }
        String[] parts = column.split(" ", 2);
        Field field = Field.of(parts[1], widest(Type.Kind.valueOf(parts[0])));
        return range.conditions(session, new Ordering(List.of(field), conversion));
    }

    private static Type widest(Type.Kind kind) {
        return Stream.of(
                        Type.BOOLEAN,
                        Type.BIGINT,
                        Type.DOUBLE,
                        Type.DECIMAL,
                        Type.TEXT,
                        Type.BYTES,
                        Type.UUID,
                        Type.DATE,
                        Type.TIMESTAMP,
                        Type.TIMESTAMP_TZ)
                .filter(type -> type.kind() == kind)
                .findFirst()
                .orElse(Type.ANY);
    }

    Split toSplit(String name) {
        Map<String, String> values = new HashMap<>();
        if (table != null) {
            values.put("schema", table.schema());
            values.put("table", table.name());
        }
        put(values, "key", key);
        put(values, "after", range.after());
        put(values, "upTo", range.upTo());
        values.put("condition", condition);
        values.put("column", column);
        values.put("nulls", Boolean.toString(range.nulls()));
        return new Split(name, values);
    }

    static Slice of(Split split) {
        return new Slice(
                split.values().containsKey("table") ? new TableName(split.get("schema"), split.get("table")) : null,
                list(split, "key"),
                split.get("condition"),
                split.get("column"),
                new Range(list(split, "after"), list(split, "upTo"), Boolean.parseBoolean(split.get("nulls"))));
    }

    private static void put(Map<String, String> values, String name, List<String> list) {
        for (int index = 0; index < list.size(); index++) {
            values.put(name + index, list.get(index));
        }
    }

    private static List<String> list(Split split, String name) {
        List<String> list = new ArrayList<>();
        while (split.values().containsKey(name + list.size())) {
            list.add(split.get(name + list.size()));
        }
        return list;
    }
}
