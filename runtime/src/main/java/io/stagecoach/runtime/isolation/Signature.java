package io.stagecoach.runtime.isolation;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.RowWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A method that is called across the boundary, with the shapes of its arguments and result. */
record Signature(Method method, List<Shape> parameters, Shape result) {
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
            Map<String, Method> methods = new HashMap<>();
            for (Method method : type.getMethods()) {
                if (!Modifier.isStatic(method.getModifiers()) && !staysInChild(method)) {
                    methods.put(keyOf(method), method);
                }
            }
            return methods;
        }
    };

    private static final Map<Method, Signature> KNOWN = new ConcurrentHashMap<>();

    /** @throws IllegalArgumentException if the method has a type that can't cross */
    static Signature of(Method method) {
        Signature known = KNOWN.get(method);
        if (known == null) {
            Class<?> owner = method.getDeclaringClass();
            boolean parentCalls = Lifecycle.class.isAssignableFrom(owner) || owner == Protocol.Child.class;
            List<Shape> parameters = new ArrayList<>();
            for (java.lang.reflect.Type type : method.getGenericParameterTypes()) {
                parameters.add(Shape.of(type, parentCalls));
            }
            known = new Signature(method, parameters, Shape.of(method.getGenericReturnType(), !parentCalls));
            KNOWN.put(method, known);
        }
        return known;
    }

    /** The methods of an interface that the other side may call, by {@link #keyOf key}. */
    static Map<String, Method> methodsOf(Class<?> type) {
        return METHODS.get(type);
    }

    static String keyOf(Method method) {
        StringBuilder key = new StringBuilder(method.getName());
        for (Class<?> type : method.getParameterTypes()) {
            key.append(' ').append(type.getSimpleName());
        }
        return key.toString();
    }

    /** Whether the child has its own answer, so that the parent takes no such call. */
    private static boolean staysInChild(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return owner == Context.class
                ? Protocol.ANSWERED_IN_CHILD.contains(method.getName())
                : owner == BatchMaker.class && method.getReturnType() == RowWriter.class;
    }
}
