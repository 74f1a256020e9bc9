package io.stagecoach.runtime.isolation;

import io.stagecoach.runtime.state.ByteSink;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one stage instance that the two sides know by number, until it is closed. The first is the instance
 * itself in the child, and its context in the parent. Scope 0 holds the two ends of the {@link Protocol}.
 */
class Scope {
    /** Written before a scope's number, which stands for its instance. */
    private static final int INSTANCE = -1;

    final int id;
    private final Peer peer;
    private final List<Offer> offers = new ArrayList<>();
    private final Map<Integer, Object> proxies = new HashMap<>();

    /** An object that the other side may call, through these interfaces only. */
    record Offer(Object object, List<Class<?>> types) {
        Signature find(String key) {
            for (Class<?> type : types) {
                Method method = Signature.methodsOf(type).get(key);
                if (method != null) {
                    return Signature.of(method);
                }
            }
            throw new IllegalArgumentException("a call names no method");
        }
    }

    /** Forwards each call on a proxy to the object with the same number on the other side. */
    private record Remote(Scope scope, int index) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
                throws Throwable {
            if (method.getDeclaringClass() == Object.class) {
                return identity(proxy, method, arguments);
            }
            return scope.call(index, method, arguments == null ? new Object[0] : arguments);
        }
    }

    Scope(Peer peer, int id) {
        this.peer = peer;
        this.id = id;
    }

    /** Answers {@code equals}, {@code hashCode} and {@code toString} for a proxy. */
    static Object identity(Object proxy, Method method, @Nullable Object @Nullable [] arguments) {
        if (arguments != null) {
            return proxy == arguments[0];
        }
        return method.getReturnType() == int.class ? (Object) System.identityHashCode(proxy) : "an isolated object";
    }

    /** Calls an object of the other side. */
    @Nullable
    Object call(int index, Method method, @Nullable Object[] arguments) throws Throwable {
        return peer.call(this, index, method, arguments);
    }

    /** Runs a call from the other side. */
    @Nullable
    Object serve(Object target, Method method, @Nullable Object[] arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** What a stage gets for an object of its parent. */
    Object adapt(Object proxy) {
        return proxy;
    }

    final synchronized int offer(Object object, List<Class<?>> types) {
        for (int index = 0; index < offers.size(); index++) {
            if (offers.get(index).object() == object) {
                return index;
            }
        }
        offers.add(new Offer(object, types));
        return offers.size() - 1;
    }

    final synchronized Offer offered(int index) {
        return offers.get(index);
    }

    final Object proxy(int index, Class<?>... types) {
        return Proxy.newProxyInstance(Scope.class.getClassLoader(), types, new Remote(this, index));
    }

    final void writeReference(Object object, Class<?> type, ByteSink out) {
        if (Proxy.isProxyClass(object.getClass()) && Proxy.getInvocationHandler(object) instanceof Remote remote) {
            out.putInt(INSTANCE);
            out.putInt(remote.scope().id);
        } else {
            out.putInt(offer(object, List.of(type)));
        }
    }

    final synchronized Object readReference(Class<?> type, ByteBuffer in) {
        int index = in.getInt();
        if (index == INSTANCE) {
            return Objects.requireNonNull(peer.scopes.get(in.getInt()))
                    .offered(0)
                    .object();
        }
        return proxies.computeIfAbsent(index, unused -> adapt(proxy(index, type)));
    }
}
