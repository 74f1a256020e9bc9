package io.stagecoach.runtime.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.cluster.Post;
import io.stagecoach.runtime.isolation.Crossing;
import io.stagecoach.runtime.state.ByteSink;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls methods of an interface at other addresses of a job, and serves those that come to this one. A method without a
 * result is not waited for, and is served in order with the others, so it must not wait itself. Any other is served on
 * a thread of its own.
 */
final class Calls {
    private static final int NO_ANSWER = 0;
    private static final byte CALL = 1;
    private static final byte RETURN = 2;
    private static final byte THROW = 3;

    final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "stagecoach-call");
        thread.setDaemon(true);
        return thread;
    });

    private final int address;
    private final Post post;
    private final Object served;
    private final Map<String, Method> methods = new HashMap<>();
    private final Consumer<Throwable> onFailure;
    private final AtomicInteger numbers = new AtomicInteger();
    private final Map<Integer, CompletableFuture<ByteBuffer>> waiting = new ConcurrentHashMap<>();
    private final Halt broken = new Halt();

    /** @param onFailure hears of a failure of a method without a result */
    <T> Calls(int address, Post post, Class<T> type, T served, Consumer<Throwable> onFailure) {
        this.address = address;
        this.post = post;
        this.served = served;
        this.onFailure = onFailure;
        Stream.of(type.getMethods()).forEach(method -> methods.put(method.getName(), method));
    }

    /** @param meanwhile runs now and then while an answer is awaited, and throws to give up */
    <T> T to(int other, Class<T> type, Runnable meanwhile) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> call(other, method, arguments, meanwhile)));
    }

    private @Nullable Object call(int other, Method method, Object[] arguments, Runnable meanwhile) {
        int number = method.getReturnType() == void.class ? NO_ANSWER : numbers.incrementAndGet();
        ByteSink out = header(CALL, number);
        out.putInt(address);
        out.putBytes(method.getName().getBytes(UTF_8));
        for (int place = 0; place < method.getParameterCount(); place++) {
            Crossing.write(method.getGenericParameterTypes()[place], arguments[place], out);
        }
        if (number == NO_ANSWER) {
            post.send(other, out.toArray());
            return null;
        }
        CompletableFuture<ByteBuffer> answer = new CompletableFuture<>();
        waiting.put(number, answer);
        try {
            post.send(other, out.toArray());
            ByteBuffer in = await(answer, meanwhile);
            if (in.get(0) == THROW) {
                throw ((RunFailure.Packed) requireNonNull(Crossing.read(RunFailure.Packed.class, in))).unpack();
            }
            return Crossing.read(method.getGenericReturnType(), in);
        } finally {
            waiting.remove(number);
        }
    }

    private ByteBuffer await(CompletableFuture<ByteBuffer> answer, Runnable meanwhile) {
        while (true) {
            try {
                return answer.get(Halt.POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException | InterruptedException | ExecutionException e) {
                broken.check();
                meanwhile.run();
            }
        }
    }

    void deliver(byte[] message) {
        if (broken.isRaised()) {
            return;
        }
        try {
            ByteBuffer in = ByteBuffer.wrap(message);
            byte kind = in.get();
            int number = in.getInt();
            if (kind != CALL) {
                Optional.ofNullable(waiting.get(number)).ifPresent(answer -> answer.complete(in));
                return;
            }
            int caller = in.getInt();
            Method method = requireNonNull(methods.get(new String(ByteSink.getBytes(in), UTF_8)));
            if (number == NO_ANSWER) {
                invoke(method, in);
            } else {
                threads.execute(() -> post.send(caller, answer(number, method, in)));
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            onFailure.accept(e);
        }
    }

    private byte[] answer(int number, Method method, ByteBuffer in) {
        try {
            ByteSink out = header(RETURN, number);
            Crossing.write(method.getGenericReturnType(), invoke(method, in), out);
            return out.toArray();
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            Throwable thrown = e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e;
            ByteSink out = header(THROW, number);
            Crossing.write(RunFailure.Packed.class, RunFailure.of(thrown).pack(), out);
            return out.toArray();
        }
    }

    private @Nullable Object invoke(Method method, ByteBuffer in) throws ReflectiveOperationException {
        @Nullable Object[] arguments = new Object[method.getParameterCount()];
        for (int place = 0; place < arguments.length; place++) {
            arguments[place] = Crossing.read(method.getGenericParameterTypes()[place], in);
        }
        return method.invoke(served, arguments);
    }

    private static ByteSink header(byte kind, int number) {
        ByteSink out = new ByteSink(256);
        out.putByte(kind);
        out.putInt(number);
        return out;
    }

    /** Fails the calls that wait and all later ones, and serves no more. */
    void breakOff(RunFailure reason) {
        broken.raise(reason);
    }

    void close() {
        breakOff(RunFailure.lost("the job has ended"));
        threads.shutdown();
    }
}
