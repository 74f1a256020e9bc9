package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Column;
import io.stagecoach.api.Row;
import io.stagecoach.api.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** The {@code value} of a record: a row as an object, which converts a field only when the script reads it. */
final class RowObject implements Scriptable {
    private final Row row;
    private final Values values;
    private final Scriptable scope;
    private @Nullable Scriptable prototype;

    /** What the script has set, and the objects that it has read and so may have changed. NOT_FOUND is deleted. */
    private final Map<String, @Nullable Object> changes = new LinkedHashMap<>(4);

    /** The place of each field of the row's batch, by its exact name */
    private final Map<String, Integer> places;

    RowObject(Row row, Map<String, Integer> places, Values values, Scriptable scope, Scriptable prototype) {
        this.row = row;
        this.places = places;
        this.values = values;
        this.scope = scope;
        this.prototype = prototype;
    }

    Row row() {
        return row;
    }

    Map<String, @Nullable Object> changes() {
        return changes;
    }

    /** The type that a field came with. */
    Type typeOf(String name) {
        Column column = column(name);
        return column == null ? Type.ANY : column.type();
    }

    private @Nullable Column column(String name) {
        Integer place = places.get(name);
        Column column = place == null ? null : row.batch().column(place);
        return column == null || column.isAbsent(row.index()) ? null : column;
    }

    @Override
    public @Nullable Object get(String name, Scriptable start) {
        if (changes.containsKey(name)) {
            return changes.get(name);
        }
        Column column = column(name);
        Object value = column == null ? NOT_FOUND : values.read(column, row.index());
        if (value instanceof Scriptable) {
            changes.put(name, value);
        }
        return value;
    }

    @Override
    public boolean has(String name, Scriptable start) {
        return changes.containsKey(name) ? !NOT_FOUND.equals(changes.get(name)) : column(name) != null;
    }

    @Override
    public void put(String name, Scriptable start, @Nullable Object value) {
        changes.put(name, value);
    }

    @Override
    public void delete(String name) {
        changes.put(name, NOT_FOUND);
    }

    @Override
    public Object[] getIds() {
        return Stream.concat(row.batch().schema().names().stream(), changes.keySet().stream())
                .distinct()
                .filter(name -> has(name, this))
                .toArray();
    }

    @Override
    public @Nullable Object get(int index, Scriptable start) {
        return get(String.valueOf(index), start);
    }

    @Override
    public boolean has(int index, Scriptable start) {
        return has(String.valueOf(index), start);
    }

    @Override
    public void put(int index, Scriptable start, @Nullable Object value) {
        put(String.valueOf(index), start, value);
    }

    @Override
    public void delete(int index) {
        delete(String.valueOf(index));
    }

    @Override
    public String getClassName() {
        return "Object";
    }

    @Override
    public @Nullable Scriptable getPrototype() {
        return prototype;
    }

    @Override
    public void setPrototype(@Nullable Scriptable other) {
        prototype = other;
    }

    @Override
    public Scriptable getParentScope() {
        return scope;
    }

    @Override
    public void setParentScope(Scriptable parent) {}

    @Override
    public Object getDefaultValue(@Nullable Class<?> hint) {
        return ScriptableObject.getDefaultValue(this, hint);
    }

    @Override
    public boolean hasInstance(Scriptable instance) {
        return false;
    }
}
