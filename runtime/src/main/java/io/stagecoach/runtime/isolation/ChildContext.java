package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Spool;
import io.stagecoach.runtime.state.BatchFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The context of an instance in the child. It forwards every method but {@link Protocol#ANSWERED_IN_CHILD}, and spares
 * a round trip for those that a stage may call for each row.
 */
final class ChildContext implements InvocationHandler {
    private static final Set<String> CONSTANT =
            Set.of("stageId", "parallelism", "isPreview", "errorsAreRead", "scratchFolder", "stateFolder");

    /** How long an answer of {@code isCancelled} is good for. */
    private static final long FRESH_NANOS = 20_000_000;

    private static final AtomicLong SPOOLS = new AtomicLong();

    private final Scope scope;
    private final Context remote;
    private final StageHost.Hosted stage;
    private final Conversion conversion;
    private final Map<String, Object> constants = new ConcurrentHashMap<>();
    private final Map<String, Long> counts = new ConcurrentHashMap<>();
    private final AtomicLong reserved = new AtomicLong();
    private final List<Spool> spools = new CopyOnWriteArrayList<>();
    private volatile long askedAt = System.nanoTime() - FRESH_NANOS;
    private volatile boolean cancelled;

    ChildContext(Scope scope, StageHost.Hosted stage) {
        this.scope = scope;
        this.remote = (Context) scope.proxy(0, Context.class);
        this.stage = stage;
        this.conversion = new Conversion(stage.setup().timeZone());
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        if (method.getDeclaringClass() == Object.class) {
            return Scope.identity(proxy, method, given);
        }
        Object[] arguments = given == null ? new Object[0] : given;
        return switch (method.getName()) {
            case "logger" -> stage.log();
            case "conversion" -> conversion;
            case "standardInput" -> stage.streams().input;
            case "standardOutput" -> stage.streams().output;
            case "drivers" -> stage.sandbox().leave(stage.library()::drivers);
            case "newSpool" -> newSpool();
            case "reserveMemory" -> reserve(Math.max(0, (Long) arguments[0]));
            case "releaseMemory" -> release(Math.max(0, (Long) arguments[0]));
            case "count" -> counts.merge((String) arguments[0], (Long) arguments[1], Long::sum);
            case "isCancelled" -> isCancelled();
            default -> CONSTANT.contains(method.getName()) ? constant(method) : scope.call(0, method, arguments);
        };
    }

    /** Has the next {@code isCancelled} ask the parent. */
    void markCancelled() {
        askedAt = System.nanoTime() - FRESH_NANOS;
    }

    void sendCounts() {
        for (String name : List.copyOf(counts.keySet())) {
            Long amount = counts.remove(name);
            if (amount != null) {
                remote.count(name, amount);
            }
        }
    }

    /** Gives back the memory and spools that the instance still holds. */
    void release() {
        long unused = release(Long.MAX_VALUE);
        spools.forEach(Spool::close);
    }

    private Object constant(Method method) throws Throwable {
        Object known = constants.get(method.getName());
        if (known == null) {
            known = Objects.requireNonNull(scope.call(0, method, new Object[0]));
            constants.put(method.getName(), known);
        }
        return known;
    }

    private boolean isCancelled() {
        if (!cancelled && System.nanoTime() - askedAt >= FRESH_NANOS) {
            askedAt = System.nanoTime();
            if (remote.isCancelled()) {
                cancelled = true;
            }
        }
        return cancelled;
    }

    private Spool newSpool() {
        Spool spool = stage.sandbox()
                .leave(() ->
                        BatchFile.temporary(stage.own().scratch().resolve(".spool-child-" + SPOOLS.incrementAndGet())));
        spools.add(spool);
        return spool;
    }

    private boolean reserve(long bytes) {
        boolean granted = stage.memoryLeft().getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
        reserved.addAndGet(granted ? bytes : 0);
        return granted;
    }

    private long release(long bytes) {
        long held = reserved.getAndUpdate(before -> Math.max(0, before - bytes));
        return stage.memoryLeft().addAndGet(Math.min(held, bytes));
    }
}
