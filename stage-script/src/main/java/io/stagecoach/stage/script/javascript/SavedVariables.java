package io.stagecoach.stage.script.javascript;

import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.script.ScriptText;
import io.stagecoach.stage.script.StoredState;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.JSFunction;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Undefined;

/**
 * The stored form of a script's global variables.
 *
 * <p>Data is stored, with its shared parts and cycles. Code is not: after {@code init} has run again, a function is
 * taken from the place where it was. Whatever else could hold state is refused.
 */
final class SavedVariables {
    private static final int VERSION = 1;

    private final Globals globals;
    private final IdentityHashMap<Object, Object> seen = new IdentityHashMap<>();

    /** What stands for a value that has no Java form. */
    private enum Mark {
        UNDEFINED,
        CODE
    }

    /** An object, with its members as names and values in turn. A class, as a record can't be part of a stored cycle. */
    private static final class Saved implements Serializable {
        private static final long serialVersionUID = 1;

        final String kind;
        final ArrayList<@Nullable Object> parts = new ArrayList<>();

        Saved(String kind) {
            this.kind = kind;
        }
    }

    SavedVariables(Globals globals) {
        this.globals = globals;
    }

    byte[] save(Predicate<String> wanted) throws IOException {
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        for (Object id : globals.scope.getIds()) {
            String name = id.toString();
            try {
                if (wanted.test(name)) {
                    variables.put(name, store(Values.get(globals.scope, id), 0));
                }
            } catch (ValueException e) {
                throw StoredState.refusal("the variable \"" + name + "\" holds " + e.getMessage());
            }
        }
        return StoredState.write(VERSION, variables);
    }

    void restore(byte[] state) throws IOException {
        StoredState.read(VERSION, state).forEach((name, stored) -> {
            Object now = globals.scope.get(name, globals.scope);
            globals.scope.put(name, globals.scope, load(stored, now));
        });
    }

    private @Nullable Object store(@Nullable Object value, int depth) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return value;
        } else if (value instanceof CharSequence) {
            return value.toString();
        } else if (Undefined.isUndefined(value) || Scriptable.NOT_FOUND.equals(value)) {
            return Mark.UNDEFINED;
        } else if (!(value instanceof Scriptable object)) {
            throw new ValueException("a " + ScriptRuntime.typeof(value));
        } else if (value instanceof Function function && !globals.scope.equals(function.getDeclarationScope())) {
            throw new ValueException("a function with variables of its own");
        } else if (value instanceof JSFunction function
                && ScriptText.SCRIPT.equals(function.getDescriptor().getSourceName())) {
            throw new ValueException("a function that `init` does not make");
        } else if (value instanceof Function) {
            return Mark.CODE;
        } else if (depth == Values.MAX_DEPTH) {
            throw new ValueException("objects that are nested more than " + Values.MAX_DEPTH + " deep");
        } else {
            return seen.containsKey(object) ? seen.get(object) : storeObject(object, depth + 1);
        }
    }

    private Saved storeObject(Scriptable object, int depth) {
        Saved saved = new Saved(object instanceof ScriptRecord ? "record" : object.getClassName());
        seen.put(object, saved);
        switch (saved.kind) {
            case "Date", "Uint8Array" -> saved.parts.add(globals.values.toField(object, Type.ANY));
            case "RegExp" ->
                List.of("source", "flags", "lastIndex")
                        .forEach(name -> saved.parts.add(store(ScriptableObject.getProperty(object, name), depth)));
            case "Array", "Set", "Map" -> {
                for (Object element : globals.values.elementsOf(object).toArray()) {
                    saved.parts.add(store(element, depth));
                }
            }
            case "Object", "record" -> {
                if (!ScriptableObject.getObjectPrototype(globals.scope).equals(object.getPrototype())) {
                    throw new ValueException("an object with a prototype of its own");
                }
                for (Object id : object.getIds()) {
                    saved.parts.add(id.toString());
                    saved.parts.add(store(Values.get(object, id), depth));
                }
            }
            default -> throw new ValueException("an object of the class " + saved.kind);
        }
        return saved;
    }

    /** @param now what stands in the same place after {@code init} */
    private @Nullable Object load(@Nullable Object stored, @Nullable Object now) {
        if (stored instanceof Mark mark) {
            return mark == Mark.CODE && now instanceof Scriptable ? now : Undefined.instance;
        } else if (!(stored instanceof Saved saved)) {
            return stored;
        } else if (seen.containsKey(saved)) {
            return seen.get(saved);
        } else if (saved.kind.equals("Date") || saved.kind.equals("Uint8Array")) {
            return seen.computeIfAbsent(saved, same -> globals.values.toScript(saved.parts.get(0)));
        } else if (saved.kind.equals("RegExp")) {
            Scriptable pattern = globals.values.construct(
                    saved.kind, String.valueOf(saved.parts.get(0)), String.valueOf(saved.parts.get(1)));
            pattern.put("lastIndex", pattern, saved.parts.get(2));
            return pattern;
        } else {
            return loadObject(saved, now instanceof Scriptable earlier ? earlier : globals.values.newObject());
        }
    }

    private Scriptable loadObject(Saved saved, Scriptable now) {
        Scriptable object = saved.kind.equals("record")
                ? new ScriptRecord(globals, null, "", null)
                : globals.values.construct(saved.kind);
        seen.put(saved, object);
        Iterator<@Nullable Object> parts = saved.parts.iterator();
        for (int index = 0; parts.hasNext(); index++) {
            Object part = parts.next();
            switch (saved.kind) {
                case "Array" -> object.put(index, object, load(part, now.get(index, now)));
                case "Set" -> ScriptableObject.callMethod(object, "add", new Object[] {load(part, null)});
                case "Map" ->
                    ScriptableObject.callMethod(
                            object, "set", ((NativeArray) Objects.requireNonNull(load(part, null))).toArray());
                default ->
                    Values.put(object, String.valueOf(part), load(parts.next(), now.get(String.valueOf(part), now)));
            }
        }
        return object;
    }
}
