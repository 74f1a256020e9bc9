package io.stagecoach.security;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts all hooks into the running JDK in one step. */
final class JdkPatcher implements ClassFileTransformer {
    private final Map<Class<?>, HookedClass> pending = new HashMap<>();
    private final Thread installer = Thread.currentThread();
    private @Nullable RuntimeException failure;

    private JdkPatcher() {}

    static void patch(Instrumentation instrumentation, Dispatcher[] dispatchers)
            throws ReflectiveOperationException, UnmodifiableClassException {
        if (!instrumentation.isRetransformClassesSupported()) {
            throw new IllegalStateException("the agent's manifest lacks Can-Retransform-Classes: true");
        }
        JdkPatcher patcher = new JdkPatcher();
        for (HookedClass hooked : Hooks.all()) {
            patcher.pending.put(Class.forName(hooked.name(), false, null), hooked);
        }
        Gate.define(instrumentation, dispatchers);
        instrumentation.addTransformer(patcher, true);
        try {
            instrumentation.retransformClasses(patcher.pending.keySet().toArray(new Class<?>[0]));
        } finally {
            // While a transformer is present, the JVM passes it every class that any thread loads.
            instrumentation.removeTransformer(patcher);
        }
        if (patcher.failure != null) {
            throw patcher.failure;
        }
        if (!patcher.pending.isEmpty()) {
            throw new IllegalStateException("no checks were added to " + patcher.pending.keySet());
        }
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytecode) {
        HookedClass hooked = redefined != null && Thread.currentThread() == installer ? pending.get(redefined) : null;
        if (hooked == null) {
            return null;
        }
        try {
            byte[] patched = ClassPatcher.patch(bytecode, hooked);
            pending.remove(redefined);
            return patched;
        } catch (RuntimeException e) {
            // The JVM ignores whatever a transformer throws.
            failure = e;
            return null;
        }
    }
}
