package io.stagecoach.security;

import java.lang.instrument.Instrumentation;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Holds libraries to their grants, through checks that it adds to the JDK's methods. A JVM has at most one.
 *
 * <p>A call belongs to the nearest library on the stack or, failing that, to the thread's {@link Subject}. Code with
 * neither is the host's, and is never restricted.
 */
public final class Guard {
    private static @Nullable Guard installed;
    private static @Nullable IllegalStateException failure;

    private final Owners owners;

    private Guard(Owners owners) {
        this.owners = owners;
    }

    /**
     * Adds the checks to the JDK and proves that they work. Later calls wait for the first and return its guard.
     *
     * @return empty if the JVM was started without {@link Agent}, or with {@code -Dstagecoach.guard=off}
     * @throws IllegalStateException if this JDK can't be guarded
     */
    @SuppressWarnings("StaticAssignmentOfThrowable") // A failure on a background thread must reach later callers.
    public static synchronized Optional<Guard> install() {
        Instrumentation instrumentation = Agent.instrumentation();
        if (instrumentation != null
                && installed == null
                && failure == null
                && !"off".equals(System.getProperty("stagecoach.guard"))) {
            try {
                Owners owners = new Owners();
                Dispatcher[] dispatchers = Dispatcher.forEveryCheck(owners);
                JdkPatcher.patch(instrumentation, dispatchers);
                SelfTest.run(owners);
                if (NetworkChecks.hasProxy()) {
                    GuardedProxies.install(dispatchers[0].to(Check.PROXY));
                }
                installed = new Guard(owners);
            } catch (Exception | LinkageError | InternalError e) {
                failure = new IllegalStateException(
                        "The permission guard does not work on Java " + System.getProperty("java.version") + " for "
                                + System.getProperty("os.name") + ": " + e,
                        e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        return Optional.ofNullable(installed);
    }

    /**
     * Runs the classes of a loader, and of loaders that they make, under the given grants. The loader can still be
     * collected. All loaders of one library may read each other's jars.
     *
     * @throws IllegalArgumentException for the loader of the guard itself, whose classes are the host's
     */
    public void register(ClassLoader loader, String library, Grants grants) {
        if (loader == Guard.class.getClassLoader()) {
            throw new IllegalArgumentException("Library \"" + library + "\" needs a class loader of its own");
        }
        owners.register(loader, Identity.ofLibrary(library, grants));
    }

    /**
     * One stage in one run, holding the grants of its library and {@code extra}.
     *
     * @throws IllegalArgumentException if the loader was not registered
     */
    public Subject subject(ClassLoader loader, String stage, String run, Grants extra) {
        Identity library = owners.of(loader);
        if (library == null) {
            throw new IllegalArgumentException("The class loader of stage \"" + stage + "\" is not registered");
        }
        return new Subject(owners, library.inStage(stage, extra));
    }

    /**
     * Runs host code unrestricted, whichever library called it. Threads that it creates are the host's. Library code
     * that it calls is restricted again.
     */
    public <T> T asHost(Callable<T> work) throws Exception {
        return owners.scope().call(null, work);
    }
}
