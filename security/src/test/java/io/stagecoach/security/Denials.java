package io.stagecoach.security;

import static org.assertj.core.api.Assertions.catchThrowable;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts that the guard stops something. */
final class Denials {
    private Denials() {}

    static PermissionDeniedException assertDenied(ThrowingCallable work) {
        Throwable failure = catchThrowable(work);
        if (failure == null) {
            throw new AssertionError("The call was allowed");
        }
        return PermissionDeniedException.findIn(failure)
                .orElseThrow(() -> new AssertionError("The call failed without a denial", failure));
    }
}
