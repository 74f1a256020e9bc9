package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.api.RowWriter;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.script.DeclaredFields;
import io.stagecoach.stage.script.Limits;
import io.stagecoach.stage.script.ScriptText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/** Turns records into rows. It converts a whole record first, so a bad value never leaves half a row. */
final class RecordWriter {
    private final Values values;
    private final Context context;
    private final Limits limits;
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> converted = new ArrayList<>();
    private final Map<String, Field> declared;

    RecordWriter(Globals globals, List<Field> fields) {
        this.values = globals.values;
        this.context = globals.context;
        this.limits = globals.limits;
        declared = DeclaredFields.typed(fields);
    }

    void write(ScriptRecord record, BatchMaker out) {
        Operation operation;
        try {
            operation = record.operation();
            convert(record.value());
        } catch (ValueException e) {
            throw ScriptRuntime.typeError(e.getMessage());
        }
        Row base = record.value() instanceof RowObject object ? object.row() : null;
        limits.setWaiting(true);
        RowWriter row = base == null ? out.add() : out.add(base);
        limits.setWaiting(false);
        for (int index = 0; index < names.size(); index++) {
            if (Scriptable.NOT_FOUND.equals(converted.get(index))) {
                row.remove(names.get(index));
            } else {
                row.set(names.get(index), converted.get(index));
            }
        }
        if (operation != (base == null ? Operation.INSERT : base.operation())) {
            row.operation(operation);
        }
    }

    /** Rejects the row that a record came as; or, for a record of the script's own, those of its fields that convert. */
    void reject(ScriptRecord record, String message) {
        Row row = record.origin();
        if (row == null) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            forEachField(record.value(), (name, value) -> {
                try {
                    fields.put(name, values.toField(value, Type.ANY));
                } catch (ValueException e) {
                    fields.put(name, null);
                }
            });
            row = Row.of(fields);
        }
        limits.setWaiting(true);
        context.reject(row, ScriptText.ERROR, null, message);
        limits.setWaiting(false);
    }

    private void convert(@Nullable Object root) {
        names.clear();
        converted.clear();
        if (root instanceof RowObject object) {
            object.changes().forEach((name, value) -> add(name, value, object.typeOf(name)));
        } else {
            forEachField(root, (name, value) -> add(name, value, Type.ANY));
        }
    }

    private static void forEachField(@Nullable Object root, BiConsumer<String, @Nullable Object> action) {
        boolean map = root instanceof Scriptable object && object.getClassName().equals("Object");
        if (!map && root != null) {
            action.accept(
                    ScriptRecord.VALUE,
                    root instanceof NativeArray list && list.has(ScriptRecord.VALUE, list)
                            ? list.get(ScriptRecord.VALUE, list)
                            : root);
        }
        if (root instanceof Scriptable object && (map || root instanceof NativeArray)) {
            for (Object id : object.getIds()) {
                if (map || id instanceof String) {
                    action.accept(id.toString(), Values.get(object, id));
                }
            }
        }
    }

    private void add(String name, @Nullable Object value, Type like) {
        Field field = declared.get(name);
        try {
            converted.add(
                    Values.isAbsent(value)
                            ? Scriptable.NOT_FOUND
                            : field == null ? values.toField(value, like) : values.toDeclared(value, field));
            names.add(name);
        } catch (ValueException e) {
            throw new ValueException("field \"" + name + "\" can't be set: " + e.getMessage());
        }
    }
}
