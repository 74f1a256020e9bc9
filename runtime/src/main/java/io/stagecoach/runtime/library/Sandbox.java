package io.stagecoach.runtime.library;

import io.stagecoach.security.Guard;
import io.stagecoach.security.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The boundary between the runtime's code and one stage's. */
public final class Sandbox {
    private final ClassLoader loader;
    private final @Nullable Guard guard;
    private final @Nullable Subject subject;

    Sandbox(ClassLoader loader, @Nullable Guard guard, @Nullable Subject subject) {
        this.loader = loader;
        this.guard = guard;
        this.subject = subject;
    }

    /** Runs the stage's code, under its permissions and with its library as the context class loader. */
    public <T extends @Nullable Object> T enter(Callable<T> code) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return subject == null ? code.call() : subject.call(code);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** Runs the runtime's code for a stage that called it, free of that stage's permissions. */
    public <T extends @Nullable Object> T leave(Callable<T> code) {
        try {
            return guard == null ? code.call() : guard.asHost(code);
        } catch (RuntimeException e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** The name that stack traces give the library's class loader. */
    public @Nullable String loaderName() {
        return loader.getName();
    }
}
