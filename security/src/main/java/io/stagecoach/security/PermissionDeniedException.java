package io.stagecoach.security;

/** A library made a call that its grants don't cover. The message ends with the grant that would allow it. */
final class PermissionDeniedException extends SecurityException {
    private static final long serialVersionUID = 1L;

    private final String library;
    private final String policyLine;

    PermissionDeniedException(Identity who, String call, Access access) {
        super(who.denial(call, access));
        this.library = who.library();
        this.policyLine = access.policyLine();
    }

    /** The name under which the library was registered. */
    String library() {
        return library;
    }

    /** The {@code permission ...;} line that allows the call. */
    String policyLine() {
        return policyLine;
    }
}
