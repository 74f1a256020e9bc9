package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.stage.script.DeclaredFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a variable's value after each row of one batch, as a column. */
final class ResultVariable {
    final String variable;
    final Field field;
    private final @Nullable FieldVariable input;
    private final Values values;
    private final boolean typed;
    private final ColumnBuilder column;
    private boolean onlyWatched;
    private boolean edited;

    /** @param input the same variable, if it stands for a field that the rows came with */
    ResultVariable(String variable, Field field, @Nullable FieldVariable input, Values values, int rows) {
        this.variable = variable;
        this.field = field;
        this.input = input;
        this.values = values;
        typed = !DeclaredFields.isUntyped(field);
        column = typed ? new ColumnBuilder(field.type(), rows) : ColumnBuilder.inferring();
    }

    /** For a field that is never assigned to. It keeps its type, and its very column unless a value is edited in place. */
    static ResultVariable watching(Field field, FieldVariable input, Values values, int rows) {
        ResultVariable result = new ResultVariable(input.name, field, input, values, rows);
        result.onlyWatched = true;
        return result;
    }

    /** The rows, with each variable's column at their end or in the place of its field. */
    static Batch addTo(Batch rows, ResultVariable[] results) {
        Map<String, Column> columns = new LinkedHashMap<>();
        List<Field> fields = new ArrayList<>();
        for (ResultVariable result : results) {
            if (result.onlyWatched && !result.edited) {
                continue;
            }
            Column built = result.column.build();
            fields.add(Field.of(result.field.name(), built.type()));
            columns.put(result.field.name(), built);
        }
        if (columns.isEmpty()) {
            return rows;
        }
        Schema schema = rows.schema().with(fields);
        if (schema.size() == rows.schema().size() + columns.size()) {
            return rows.withAdded(schema, List.copyOf(columns.values()));
        }
        for (int place = 0; place < rows.schema().size(); place++) {
            columns.putIfAbsent(rows.schema().field(place).name(), rows.column(place));
        }
        return rows.withColumns(
                schema, schema.names().stream().map(columns::get).toList());
    }

    /** @throws ValueException if the field can't hold the value */
    void add(@Nullable Object value, int row) {
        Column old = input == null ? null : input.column;
        if ((!typed || onlyWatched) && old != null && input != null && input.isUnchanged(value)) {
            column.add(old, row);
            return;
        }
        edited = true;
        if (typed) {
            DeclaredFields.add(column, values.toDeclared(value, field));
        } else if (old == null && value instanceof Integer number) {
            column.addLong(number);
        } else {
            column.add(values.toField(value, old == null ? Type.ANY : old.type()));
        }
    }

    void truncate(int rows) {
        column.truncate(rows);
    }
}
