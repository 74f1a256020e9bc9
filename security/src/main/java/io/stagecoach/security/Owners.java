package io.stagecoach.security;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Knows which library each class loader and thread belongs to. */
final class Owners {
    /** Makers of threads and loaders that serve the whole JVM, whoever happened to need them first. */
    private static final List<String> SHARED = List.of(
            "java.util.concurrent.CompletableFuture$Delayer",
            "java.util.concurrent.DelayScheduler",
            "jdk.internal.misc.CarrierThread",
            "jdk.internal.misc.InnocuousThread",
            "jdk.internal.reflect.DelegatingClassLoader",
            "sun.nio.ch.ThreadPool");

    private final WeakIdentityMap<ClassLoader, Identity> registeredLoaders = new WeakIdentityMap<>();
    private final WeakIdentityMap<ClassLoader, Identity> adoptedLoaders = new WeakIdentityMap<>();

    // An InheritableThreadLocal would not do: the JDK's HTTP client creates its threads without inheritance.
    private final WeakIdentityMap<Thread, Identity> threads = new WeakIdentityMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A JVM has one guard.
    private final ThreadLocal<Scope> scopes = new ThreadLocal<>();

    private final List<Identity> running = new CopyOnWriteArrayList<>();
    private volatile boolean anyLibrary;

    static boolean isCommonPool(Thread thread) {
        return thread instanceof ForkJoinWorkerThread worker && worker.getPool() == ForkJoinPool.commonPool();
    }

    void register(ClassLoader loader, Identity library) {
        registeredLoaders.put(loader, library);
        anyLibrary = true;
    }

    void begin(Identity stage) {
        running.add(stage);
    }

    void end(Identity stage) {
        running.remove(stage);
    }

    List<Identity> runningStagesOf(String library) {
        List<Identity> stages = new ArrayList<>();
        for (Identity stage : running) {
            if (stage.library().equals(library)) {
                stages.add(stage);
            }
        }
        return stages;
    }

    boolean anyLibrary() {
        return anyLibrary;
    }

    @Nullable
    Identity of(ClassLoader loader) {
        Identity registered = registeredLoaders.get(loader);
        return registered != null ? registered : adoptedLoaders.get(loader);
    }

    /** The scope of the current thread. */
    Scope scope() {
        Scope scope = scopes.get();
        if (scope == null) {
            Thread thread = Thread.currentThread();
            scope = new Scope(isCommonPool(thread) ? null : threads.get(thread));
            scopes.set(scope);
        }
        return scope;
    }

    /** Gives a thread or class loader under construction to the library that makes it. */
    void adopt(Object made, Call call) {
        if (call.isAnonymous() || call.isInInitializer() || call.passesThrough(SHARED)) {
            return;
        }
        if (made instanceof Thread thread) {
            threads.put(thread, call.who());
        } else {
            adoptedLoaders.put((ClassLoader) made, call.library());
        }
    }

    /** Whether a file is on the class path of a loader that the host registered for the library. */
    boolean isCodeOf(String library, Path file) {
        for (ClassLoader loader : registeredLoaders.keys()) {
            Identity owner = registeredLoaders.get(loader);
            if (owner != null && owner.library().equals(library) && loader instanceof URLClassLoader classPath) {
                for (URL url : classPath.getURLs()) {
                    if (url.getProtocol().equals("file")
                            && file.startsWith(RealPaths.of(Path.of(Codebase.decode(url.getPath()))))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
