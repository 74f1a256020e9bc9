package io.stagecoach.stage.script;

import io.stagecoach.api.StageException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of the class that a script was compiled to, as part of its state. Transient ones are left out. */
public final class ClassFields {
    private static final String PREFIX = "field ";

    private ClassFields() {}

    /** The script's fields, added to the rest of its state. */
    public static Map<String, @Nullable Object> save(Object script, Map<String, @Nullable Object> rest)
            throws IllegalAccessException {
        Map<String, @Nullable Object> state = new LinkedHashMap<>(rest);
        for (Field field : fieldsOf(script)) {
            state.put(PREFIX + field.getName(), field.get(script));
        }
        return state;
    }

    /** Sets the script's fields, and takes them out of the state. */
    public static void restore(Object script, Map<String, @Nullable Object> state) throws IllegalAccessException {
        for (Field field : fieldsOf(script)) {
            if (state.containsKey(PREFIX + field.getName())) {
                restore(script, field, state.remove(PREFIX + field.getName()));
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static void restore(Object script, Field field, @Nullable Object value) throws IllegalAccessException {
        if (!isConstant(field)) {
            field.set(script, value);
            return;
        }
        Object now = field.get(script);
        if (Objects.deepEquals(now, value)) {
            return;
        } else if (now instanceof Map<?, ?> map && value instanceof Map<?, ?> saved) {
            map.clear();
            ((Map<Object, Object>) map).putAll(saved);
        } else if (now instanceof Collection<?> elements && value instanceof Collection<?> saved) {
            elements.clear();
            ((Collection<Object>) elements).addAll(saved);
        } else {
            throw new StageException(
                    "script-state",
                    "the script's field " + field.getName() + " is static and final, so its saved value"
                            + " can't be put back. Leave out one of the two words, or add transient if it needs no saving.");
        }
    }

    private static List<Field> fieldsOf(Object script) throws IllegalAccessException {
        List<Field> fields = new ArrayList<>();
        for (Field field : script.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            if (!field.isSynthetic()
                    && !Modifier.isTransient(field.getModifiers())
                    && !(isConstant(field) && holdsNoState(field.get(script)))) {
                fields.add(field);
            }
        }
        return fields;
    }

    private static boolean holdsNoState(@Nullable Object value) {
        return value instanceof Pattern
                || value instanceof java.text.Format
                || value instanceof java.time.format.DateTimeFormatter;
    }

    private static boolean isConstant(Field field) {
        return Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
    }
}
