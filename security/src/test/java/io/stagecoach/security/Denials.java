package io.stagecoach.security;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts that the guard stops something. */
final class Denials {
    private Denials() {}

    static PermissionDeniedException assertDenied(ThrowingCallable work) {
        Throwable failure = catchThrowable(work);
        if (failure == null) {
            throw new AssertionError("The call was allowed");
        }
        return findIn(failure).orElseThrow(() -> new AssertionError("The call failed without a denial", failure));
    }

    /** Finds a denial among a failure and its causes: drivers and HTTP clients wrap it in exceptions of their own. */
    static Optional<PermissionDeniedException> findIn(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof PermissionDeniedException denial) {
                return Optional.of(denial);
            }
        }
        return Optional.empty();
    }
}
