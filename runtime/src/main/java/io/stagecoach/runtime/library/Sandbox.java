package io.stagecoach.runtime.library;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Subject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The boundary between the runtime's code and one stage's. */
public final class Sandbox {
    private static final int MAX_CAUSES = 20;

    private final ClassLoader loader;
    private final @Nullable Guard guard;
    private final @Nullable Subject subject;
    private volatile System.@Nullable Logger log;
    private volatile String lastReported = "";

    Sandbox(ClassLoader loader, @Nullable Guard guard, @Nullable Subject subject) {
        this.loader = loader;
        this.guard = guard;
        this.subject = subject;
    }

    /**
     * Starts the stage's run.
     *
     * @param stageLog hears of the denials that the stage hides, and of an audit's findings
     * @param audit whether to list the grants that the stage lacks, and let the harmless calls through
     */
    public void begin(System.Logger stageLog, boolean audit) {
        log = stageLog;
        if (subject != null) {
            subject.begin(audit);
        }
    }

    /** Gives the listener the policy line that each denied call lacked, until the run ends. */
    public void onDenial(Consumer<String> listener) {
        if (subject != null) {
            subject.onDenial(listener);
        }
    }

    /** Ends the stage's run, and with it the stage's own permissions. Returns whether an audit found some lacking. */
    public boolean end() {
        if (subject == null) {
            return false;
        }
        Optional<String> lacking = subject.lackingGrants();
        subject.end();
        if (lacking.isPresent()) {
            warn(lacking.get());
        }
        return lacking.isPresent();
    }

    /** Runs the stage's code, under its permissions and with its library as the context class loader. */
    public <T extends @Nullable Object> T enter(Callable<T> code) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return subject == null ? code.call() : guarded(subject, code);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private <T extends @Nullable Object> T guarded(Subject stage, Callable<T> code) throws Exception {
        long denials = stage.denials();
        try {
            return stage.call(code);
        } catch (Exception | Error failure) {
            String denial = stage.latestDenial();
            if (stage.denials() != denials && !denial.equals(lastReported) && !shows(failure, denial)) {
                lastReported = denial;
                warn("the failure that follows may come from this: " + denial);
            }
            throw failure;
        }
    }

    /** Whether the user will learn of the denial from the failure. A stage's own message is shown without its cause. */
    private static boolean shows(Throwable failure, String denial) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            if (cause instanceof StageException || cause instanceof RetryableException) {
                return String.valueOf(cause.getMessage()).contains(denial);
            } else if (cause instanceof SecurityException) {
                return true;
            }
        }
        return String.valueOf(failure.getMessage()).contains(denial);
    }

    private void warn(String message) {
        System.Logger known = log;
        if (known != null) {
            known.log(Level.WARNING, message);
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
