package io.stagecoach.testkit;

import io.stagecoach.api.DividingProcessor;
import io.stagecoach.api.JoiningProcessor;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Processor;
import io.stagecoach.api.SharingTarget;
import io.stagecoach.api.Source;
import io.stagecoach.api.StatefulProcessor;
import io.stagecoach.api.Target;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes the calls of one run through a {@link Watcher}, and knows which are under way and what they threw. */
final class Spy {
    private static final List<Class<?>> KINDS = List.of(
            Source.class,
            Processor.class,
            StatefulProcessor.class,
            JoiningProcessor.class,
            DividingProcessor.class,
            Target.class,
            SharingTarget.class);
    private static final int FRAMES_SHOWN = 12;

    private final Watcher watcher;
    private final Map<Thread, Begun> underWay = new ConcurrentHashMap<>();
    private volatile @Nullable Throwable thrown;

    private record Begun(String method, long nanos) {}

    Spy(Watcher watcher) {
        this.watcher = watcher;
    }

    Lifecycle wrap(String stage, Lifecycle instance) {
        Class<?>[] kinds =
                KINDS.stream().filter(kind -> kind.isInstance(instance)).toArray(Class<?>[]::new);
        return (Lifecycle)
                Proxy.newProxyInstance(Lifecycle.class.getClassLoader(), kinds, new Handler(stage, instance));
    }

    /** The first exception that a call threw. */
    @Nullable
    Throwable thrown() {
        return thrown;
    }

    /** Where the oldest call to the tested stage stands, if it has been under way for that long. */
    Optional<String> callOlderThan(Duration age) {
        long now = System.nanoTime();
        return underWay.entrySet().stream()
                .filter(call -> now - call.getValue().nanos() >= age.toNanos())
                .min(Comparator.comparing(call -> call.getValue().nanos() - now))
                .map(call -> "It is in " + call.getValue().method() + "():" + framesOf(call.getKey()));
    }

    /** A thread's stack down to where the testkit called the stage. */
    static String framesOf(Thread thread) {
        List<StackTraceElement> frames = Arrays.stream(thread.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(Call.class.getName()))
                .filter(frame -> !frame.getClassName().contains(".reflect."))
                .toList();
        // The innermost frames say what it waits for, and the outermost which line of the stage does.
        Stream<StackTraceElement> shown = frames.size() <= FRAMES_SHOWN
                ? frames.stream()
                : Stream.concat(
                        frames.stream().limit(FRAMES_SHOWN / 2),
                        frames.stream().skip(frames.size() - FRAMES_SHOWN / 2));
        return shown.map(frame -> "\n      at " + frame).collect(Collectors.joining());
    }

    private final class Handler implements InvocationHandler {
        private final String stage;
        private final Lifecycle instance;

        Handler(String stage, Lifecycle instance) {
            this.stage = stage;
            this.instance = instance;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Exception {
            List<Object> arguments = given == null
                    ? List.of()
                    : Arrays.stream(given).map(Handler::unwrapped).toList();
            if (!(instance instanceof Feed)) {
                underWay.put(Thread.currentThread(), new Begun(method.getName(), System.nanoTime()));
            }
            try {
                return watcher.around(new Call(stage, instance, method, arguments));
            } catch (Exception | Error e) {
                thrown = thrown == null ? e : thrown;
                throw e;
            } finally {
                if (!(instance instanceof Feed)) {
                    underWay.remove(Thread.currentThread());
                }
            }
        }

        /** A sharing target casts its leader to its own class. */
        private static Object unwrapped(Object argument) {
            return argument instanceof SharingTarget && Proxy.getInvocationHandler(argument) instanceof Handler leader
                    ? leader.instance
                    : argument;
        }
    }
}
