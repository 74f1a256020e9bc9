package io.stagecoach.runtime.library;

import io.stagecoach.api.Context;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.StageException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Constructs a stage from its checked options, which are JDK and SDK values, lists, and maps in place of records. */
public final class StageFactory {
    private StageFactory() {}

    /** Runs the library's code, so call it inside the stage's {@link Sandbox}. */
    public static Lifecycle create(Library library, String provider, Map<String, Object> options, Context context)
            throws Exception {
        library.prepare();
        Constructor<?> constructor = library.stageClass(provider).getConstructors()[0];
        List<Object> arguments = new ArrayList<>();
        for (Class<?> parameter : constructor.getParameterTypes()) {
            arguments.add(parameter == Context.class ? context : record(parameter, options));
        }
        return (Lifecycle) construct(constructor, arguments.toArray());
    }

    private static Object record(Class<?> type, Map<?, ?> options) throws Exception {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        @Nullable Object[] arguments = new Object[components.length];
        for (int index = 0; index < components.length; index++) {
            parameters[index] = components[index].getType();
            arguments[index] = value(components[index].getGenericType(), options.get(components[index].getName()));
        }
        try {
            return construct(type.getDeclaredConstructor(parameters), arguments);
        } catch (IllegalArgumentException e) {
            throw new StageException("bad-option", String.valueOf(e.getMessage()), e);
        }
    }

    private static @Nullable Object value(java.lang.reflect.Type type, @Nullable Object given) throws Exception {
        if (type instanceof ParameterizedType generic) {
            java.lang.reflect.Type[] arguments = generic.getActualTypeArguments();
            java.lang.reflect.Type element = arguments[arguments.length - 1];
            if (generic.getRawType() == Optional.class) {
                return given == null ? Optional.empty() : Optional.ofNullable(value(element, given));
            }
            return given instanceof Map<?, ?> || (given == null && generic.getRawType() == Map.class)
                    ? map(element, (Map<?, ?>) Objects.requireNonNullElse(given, Map.of()))
                    : list(element, (List<?>) Objects.requireNonNullElse(given, List.of()));
        }
        if (given == null) {
            return type == boolean.class ? Boolean.FALSE : null;
        }
        if (type instanceof Class<?> plain && plain.isRecord() && given instanceof Map<?, ?> options) {
            return record(plain, options);
        }
        return type instanceof Class<?> plain && plain.isEnum() ? constant(plain, given.toString()) : given;
    }

    private static Object list(java.lang.reflect.Type element, List<?> given) throws Exception {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object item : given) {
            values.add(value(element, item));
        }
        return Collections.unmodifiableList(values);
    }

    private static Object map(java.lang.reflect.Type element, Map<?, ?> given) throws Exception {
        Map<Object, @Nullable Object> values = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : given.entrySet()) {
            values.put(entry.getKey(), value(element, entry.getValue()));
        }
        return Collections.unmodifiableMap(values);
    }

    private static Object constant(Class<?> type, String written) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().replace('_', '-').equalsIgnoreCase(written)) {
                return constant;
            }
        }
        throw new StageException("library-broken", type.getName() + " has no constant for \"" + written + "\"");
    }

    private static Object construct(Constructor<?> constructor, @Nullable Object[] arguments) throws Exception {
        try {
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
