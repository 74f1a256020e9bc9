package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Context;
import io.stagecoach.api.Lifecycle;
import io.stagecoach.runtime.state.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One library of one run, in a child process. Its stages are proxies here, and none of its classes is loaded. */
public final class IsolatedLibrary {
    /** How long a child may take to heed a cancel or an interrupt. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** How long it may take to start, to start a thread, or to make an instance, if the timeout is less. */
    private static final Duration START = Duration.ofMinutes(1);

    private static final Set<String> STARTING = Set.of("start", "create");
    private static final Set<String> TIDYING = Set.of("cancel", "abort", "discard", "close");

    private final Plan plan;
    private final BooleanSupplier stopping;
    private final ChildCommand command;
    private final ChildProcess process;
    private final Switchboard switchboard = new Switchboard();
    private final Side side = new Side();
    private final Map<Thread, Caller> callers = new ConcurrentHashMap<>();
    private final AtomicInteger instances = new AtomicInteger();
    private final Keepsakes keepsakes = new Keepsakes();
    private final Protocol.Child child;
    private volatile boolean lossReported;
    private boolean started;

    /**
     * Starts the child in the background. If that fails, so does {@link #create}.
     *
     * @param stopping whether the user has stopped the run
     */
    public IsolatedLibrary(Plan plan, InputStream input, OutputStream output, BooleanSupplier stopping) {
        this.plan = plan;
        this.stopping = stopping;
        PrivateFiles.folder(plan.sockets());
        PrivateFiles.folder(plan.temporary());
        command = new ChildCommand(plan);
        process = new ChildProcess(plan, command);
        Scope root = new Scope(side, 0);
        root.offer(new ParentServices(plan, input, output), List.of(Protocol.Parent.class));
        side.scopes.put(0, root);
        child = (Protocol.Child) root.proxy(0, Protocol.Child.class);
        try {
            switchboard.listen(plan.sockets(), this::serveCaller);
            process.start();
        } catch (IOException e) {
            process.refuse(process.notStarted(
                    "there can be no socket in " + plan.sockets() + " (" + e.getMessage() + ")",
                    "Set JAVA_OPTS=-Djava.io.tmpdir= to a folder with a short path."));
        }
    }

    /** Makes an instance of a stage in the child. */
    public Lifecycle create(String stage, Context context) throws Exception {
        start();
        Scope scope = new InstanceScope(instances.incrementAndGet());
        scope.offer(context, List.of(Context.class));
        side.scopes.put(scope.id, scope);
        List<Class<?>> types = new ArrayList<>();
        for (String name : child.create(scope.id, stage)) {
            Class<?> type = Class.forName(
                    Lifecycle.class.getPackageName() + "." + name, false, Lifecycle.class.getClassLoader());
            types.add(type.asSubclass(Lifecycle.class));
        }
        return (Lifecycle) scope.proxy(0, types.toArray(new Class<?>[0]));
    }

    private synchronized void start() throws Exception {
        if (!started) {
            child.start(command.setup());
            started = true;
        }
    }

    /** Ends the child, and returns whether an audit found grants lacking. */
    public boolean stop() throws IOException {
        boolean lacking;
        try {
            lacking = plan.audit() && child.endAudit();
        } catch (RuntimeException lost) {
            // Its findings are gone with it, so the audit can't be called clean.
            lacking = true;
        }
        process.stop();
        switchboard.close();
        return lacking;
    }

    private void serveCaller(Line line) {
        try {
            while (true) {
                side.serve(line, line.receive());
            }
        } catch (Line.Broken broken) {
            ChildFailure unused = lose(broken);
        }
    }

    private ChildFailure lose(Line.Broken broken) {
        return broken.damaged
                ? process.kill(
                        process.failure("child-failed", "sent a damaged message (" + broken.getMessage() + ")", ""))
                : process.awaitEnd();
    }

    private final class InstanceScope extends Scope {
        InstanceScope(int id) {
            super(side, id);
        }

        @Override
        @Nullable
        Object call(int index, Method method, @Nullable Object[] arguments) throws Throwable {
            try {
                return super.call(index, method, arguments);
            } finally {
                if (method.getName().equals("close")) {
                    side.scopes.remove(id);
                }
            }
        }

        @Override
        @Nullable
        Object serve(Object target, Method method, @Nullable Object[] arguments) throws Exception {
            keepsakes.admit(target, method, arguments);
            return super.serve(target, method, arguments);
        }
    }

    private final class Side extends Peer {
        @Override
        @Nullable
        Object call(Scope scope, int index, Method method, @Nullable Object[] arguments) throws Throwable {
            if (lossReported && TIDYING.contains(method.getName())) {
                return null;
            }
            Caller caller = callers.get(Thread.currentThread());
            if (caller == null) {
                caller = newCaller();
            }
            String outer = caller.enter(method.getName());
            try {
                return exchange(caller.line(), scope, index, method, arguments);
            } catch (Line.Broken broken) {
                throw reported(lose(broken), method);
            } catch (ChildFailure failure) {
                throw lossReported ? failure : reported(failure, method);
            } finally {
                caller.method = outer;
            }
        }

        private ChildFailure reported(ChildFailure failure, Method method) {
            lossReported = true;
            return method.getDeclaringClass() == Protocol.Child.class
                    ? failure
                    : new ChildFailure(
                            failure.code(),
                            "during " + method.getName() + ", " + failure.getMessage(),
                            failure.advice());
        }

        @Override
        Thrown.Chain describe(Throwable thrown, Line line) {
            return Thrown.ofRuntime(thrown);
        }

        private Caller newCaller() {
            callers.forEach((thread, caller) -> {
                if (!thread.isAlive() && callers.remove(thread, caller) && caller.line != null) {
                    switchboard.hangUp(caller.line);
                }
            });
            Caller caller = new Caller();
            callers.put(Thread.currentThread(), caller);
            return caller;
        }
    }

    /** One thread of the parent, which has one thread of the child to itself. */
    private final class Caller implements Line.Patience {
        @Nullable
        Line line;

        /** The innermost call that is under way, or empty. */
        String method = "";

        /** Counts the outermost calls, as the child's thread does. */
        private int calls;

        private boolean interruptSent;
        private long hurriedSince;
        private boolean hurried;

        /** Returns the call that this one is made within. */
        String enter(String name) {
            String outer = method;
            method = name;
            if (outer.isEmpty()) {
                calls++;
                interruptSent = false;
                hurried = false;
            }
            return outer;
        }

        Line line() {
            for (long since = System.nanoTime(); line == null; ) {
                check(System.nanoTime() - since);
                line = switchboard.pollWorker();
            }
            process.markConnected();
            line.patience = this;
            return line;
        }

        @Override
        public void check(long waitedNanos) {
            if (process.hasEnded()) {
                throw process.awaitEnd();
            }
            if (line != null && !interruptSent && Thread.currentThread().isInterrupted()) {
                interruptSent = true;
                process.interrupt(line.number, calls);
            }
            // A commit is left to finish, since killing it would leave it in doubt.
            if (!hurried
                    && (interruptSent
                            || method.equals("cancel")
                            || (stopping.getAsBoolean() && !method.equals("commit")))) {
                hurried = true;
                hurriedSince = System.nanoTime();
            }
            if (hurried && System.nanoTime() - hurriedSince > GRACE.toNanos()) {
                throw process.kill(process.failure(
                        "child-hung", "did not stop within " + GRACE.toSeconds() + " s, and was killed", ""));
            }
            Duration waited = Duration.ofNanos(waitedNanos);
            boolean starting = (line == null || STARTING.contains(method)) && waited.compareTo(START) < 0;
            if (waited.compareTo(plan.timeout()) > 0 && !starting) {
                throw process.kill(process.failure(
                        "child-hung",
                        "was silent for " + TimeUnit.NANOSECONDS.toSeconds(waitedNanos) + " s, and was killed",
                        "If it needs longer, set `isolation: {timeout: ...}` on the stage."));
            }
        }
    }
}
