package io.stagecoach.security;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/** A library made a call that its grants don't cover. The message ends with the grant that would allow it. */
public final class PermissionDeniedException extends SecurityException {
    private static final long serialVersionUID = 1L;

    private final String library;
    private final String policyLine;

    PermissionDeniedException(Identity who, String call, Access access) {
        super(who.denial(call, access));
        this.library = who.library();
        this.policyLine = access.policyLine();
    }

    /** Finds a denial among a failure and its causes: drivers and HTTP clients wrap it in exceptions of their own. */
    public static Optional<PermissionDeniedException> findIn(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof PermissionDeniedException denial) {
                return Optional.of(denial);
            }
        }
        return Optional.empty();
    }

    /** The name under which the library was registered. */
    public String library() {
        return library;
    }

    /** The {@code permission ...;} line that allows the call. */
    public String policyLine() {
        return policyLine;
    }
}
