package io.stagecoach.security;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What the guard knows of one thread. Only that thread uses it. */
final class Scope {
    /** Null when the thread works for the host. */
    @Nullable
    Identity subject;

    /** Set while a check runs, so that the guard's own use of the JDK is not checked. */
    boolean checking;

    Scope(@Nullable Identity subject) {
        this.subject = subject;
    }

    /** A search of the stack ends at this method's frame, so its callers don't count. */
    <T> T call(@Nullable Identity inner, Callable<T> work) throws Exception {
        Identity outer = subject;
        subject = inner;
        try {
            return work.call();
        } finally {
            subject = outer;
        }
    }
}
