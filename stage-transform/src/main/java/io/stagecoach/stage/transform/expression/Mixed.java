package io.stagecoach.stage.transform.expression;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Type;
import io.stagecoach.stage.transform.columns.Faults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evaluates over columns whose values differ in type, by taking together the rows that agree. */
final class Mixed {
    private Mixed() {}

    /** Evaluates over columns that each have one type, or nothing but NULL. */
    interface Uniform {
        Vector evaluate(List<Optional<Column>> columns, int size);
    }

    /** The rows whose fields have the same types. */
    private static final class Group {
        final List<Optional<ColumnBuilder>> columns;
        int size;

        @Nullable
        Vector result;

        Group(List<Optional<Type>> types) {
            columns = types.stream().map(type -> type.map(ColumnBuilder::new)).toList();
        }
    }

    static Vector evaluate(List<Column> columns, int size, Uniform uniform) {
        Map<List<Optional<Type>>, Group> groups = new HashMap<>();
        Group[] groupOf = new Group[size];
        int[] places = new int[size];
        Map<Class<?>, Type> known = new HashMap<>();
        for (int row = 0; row < size; row++) {
            List<Optional<Type>> types = new ArrayList<>(columns.size());
            for (Column column : columns) {
                types.add(
                        column.type().kind() == Type.Kind.ANY
                                ? Optional.ofNullable(column.get(row)).map(value -> typeOf(value, known))
                                : Optional.of(column.type()));
            }
            Group group = groups.computeIfAbsent(types, Group::new);
            for (int index = 0; index < columns.size(); index++) {
                Optional<ColumnBuilder> builder = group.columns.get(index);
                if (builder.isPresent()) {
                    builder.get().add(columns.get(index), row);
                }
            }
            groupOf[row] = group;
            places[row] = group.size++;
        }
        for (Group group : groups.values()) {
            group.result = uniform.evaluate(
                    group.columns.stream()
                            .map(column -> column.map(ColumnBuilder::build))
                            .toList(),
                    group.size);
        }
        return merge(groupOf, places);
    }

    private static Type typeOf(Object value, Map<Class<?>, Type> known) {
        return known.computeIfAbsent(
                value.getClass(), unused -> Node.literal(value).type());
    }

    private static Vector merge(Group[] groupOf, int[] places) {
        ColumnBuilder out = ColumnBuilder.inferring();
        Faults faults = new Faults(places.length);
        for (int row = 0; row < places.length; row++) {
            Vector result = requireNonNull(groupOf[row].result);
            out.add(result.column(), places[row] & result.mask());
            faults.add(row, result.fault(places[row]));
            Node.requireRoom(out, places.length);
        }
        return Vector.of(out.build(), faults);
    }
}
