package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;

/** A StreamSets record: a value, and attributes of which one is the operation. */
final class ScriptRecord extends ScriptableObject {
    /** The field of a row that stands for a record whose value is not a map. */
    static final String VALUE = "value";

    private static final long serialVersionUID = 1;
    private static final String ATTRIBUTES = "attributes";
    private static final String OPERATION = "sdc.operation.type";

    private final transient Globals globals;
    private final transient @Nullable Row origin;
    private final String id;
    private transient @Nullable Object value;
    private transient @Nullable Object attributes;

    /** @param origin the row that the record came as, unless the script made it */
    ScriptRecord(Globals globals, @Nullable Row origin, String id, @Nullable Object value) {
        this.globals = globals;
        this.origin = origin;
        this.id = id;
        this.value = value;
        setParentScope(globals.scope);
        setPrototype(TopLevel.getBuiltinPrototype(globals.scope, TopLevel.Builtins.Object));
    }

    @Nullable
    Row origin() {
        return origin;
    }

    @Nullable
    Object value() {
        return value;
    }

    /** @throws ValueException if the attribute names no operation that a row can have */
    Operation operation() {
        if (attributes == null) {
            return origin == null ? Operation.INSERT : origin.operation();
        }
        Object code = attributes instanceof Scriptable map ? map.get(OPERATION, map) : null;
        return code == null || Values.isAbsent(code) ? Operation.INSERT : Operation.ofCode(ScriptRuntime.toInt32(code));
    }

    @Override
    public @Nullable Object get(String name, Scriptable start) {
        return switch (name) {
            case VALUE -> value;
            case ATTRIBUTES -> attributes();
            case "sourceId", "trackingId" -> origin == null ? id : origin.origin();
            case "stageCreator" ->
                origin == null ? globals.context.stageId() : origin.batch().source();
            default -> super.get(name, start);
        };
    }

    @Override
    public boolean has(String name, Scriptable start) {
        return name.equals(VALUE) || name.equals(ATTRIBUTES) || super.has(name, start);
    }

    @Override
    public void put(String name, Scriptable start, @Nullable Object given) {
        switch (name) {
            case VALUE -> value = given;
            case ATTRIBUTES -> attributes = given;
            default -> super.put(name, start, given);
        }
    }

    @Override
    public Object[] getIds() {
        return new Object[] {VALUE, ATTRIBUTES};
    }

    @Override
    public String getClassName() {
        return "Object";
    }

    private Object attributes() {
        if (attributes == null) {
            Scriptable made = globals.values.newObject();
            if (origin != null) {
                made.put(OPERATION, made, String.valueOf(origin.operation().code()));
            }
            attributes = made;
        }
        return attributes;
    }
}
