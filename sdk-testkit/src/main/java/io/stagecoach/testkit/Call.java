package io.stagecoach.testkit;

import io.stagecoach.api.Lifecycle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that the runtime wants to make.
 *
 * @param stage the id of the stage that {@code instance} belongs to
 */
record Call(String stage, Lifecycle instance, Method method, List<Object> arguments) {
    /** Whether it goes to the tested stage, and has this name. */
    boolean is(String name) {
        return !(instance instanceof Feed) && method.getName().equals(name);
    }

    /** Whether it hands rows to the tested stage, or asks that for some. */
    boolean movesRows() {
        return is("produce") || is("process") || writes();
    }

    boolean writes() {
        return is("write") || is("writeAndPassOn");
    }

    /** The argument of the given type. */
    <T> T argument(Class<T> type) {
        return arguments.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    /** This call with another argument in place of that of the given type. */
    <T> Call with(Class<T> type, T value) {
        List<Object> changed = new ArrayList<>(arguments);
        changed.replaceAll(argument -> type.isInstance(argument) ? value : argument);
        return new Call(stage, instance, method, changed);
    }

    @Nullable
    Object proceed() throws Exception {
        try {
            return method.invoke(instance, arguments.toArray());
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
