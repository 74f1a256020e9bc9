package io.stagecoach.security;

import java.lang.StackWalker.StackFrame;
import java.nio.file.SecureDirectoryStream;
import java.util.List;

/**
 * A library's call into the JDK.
 *
 * @param who the stage, or the library if the stage is not known
 * @param library the owner of the calling class
 * @param stages that stage or, if it is not known, each stage of the library that is running
 * @param frames the frames of the JDK and the host that lie above the library's, innermost first
 */
record Call(Identity who, Identity library, List<Identity> stages, List<StackFrame> frames) {
    private static final Identity UNKNOWN = Identity.ofLibrary("unknown", Grants.none());

    /** A task on the JVM's common pool that consists of JDK code alone, so that anyone may have submitted it. */
    static Call anonymous(List<StackFrame> frames) {
        return new Call(UNKNOWN, UNKNOWN, List.of(), frames);
    }

    @SuppressWarnings("ReferenceEquality") // A real library may have the same name.
    boolean isAnonymous() {
        return who == UNKNOWN;
    }

    boolean allows(Access access) {
        for (Identity stage : stages) {
            if (stage.grants().allows(access)) {
                return true;
            }
        }
        return library.grants().allows(access) || isInInitializer();
    }

    void require(Access access) {
        if (!allows(access)) {
            refuse(access);
        }
    }

    /** Notes that a grant is lacking, and tells whether an audit lets the call through all the same. */
    boolean excuses(Access access) {
        boolean excused = false;
        for (Identity stage : stages) {
            excused |= stage.lacks().note(stage, name(), access);
        }
        return excused;
    }

    /** Every denial passes through here. It returns only in an audit. */
    void refuse(Access access) {
        if (isAnonymous()) {
            throw new SecurityException("A task on the common pool may not " + access.describe() + " (" + name()
                    + "), since no library or host code is on its stack. Give it an executor of its own.");
        }
        if (!excuses(access)) {
            throw new PermissionDeniedException(who, name(), access);
        }
    }

    /** Whether a class of the JDK or the host is initializing itself. Denying that would break it for everyone. */
    boolean isInInitializer() {
        for (StackFrame frame : frames) {
            if (frame.getMethodName().equals("<clinit>")) {
                return true;
            }
        }
        return false;
    }

    /** Whether the qualified name of a method between the library and the check starts with one of the prefixes. */
    boolean passesThrough(List<String> prefixes) {
        for (StackFrame frame : frames) {
            String method = frame.getClassName() + "." + frame.getMethodName();
            for (String prefix : prefixes) {
                if (method.startsWith(prefix)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a class loader class of the host is at work. */
    boolean isInHostLoader() {
        for (StackFrame frame : frames) {
            Class<?> type = frame.getDeclaringClass();
            if (!CallFinder.isJdk(type) && ClassLoader.class.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    /** The outermost JDK method that says what is being done, which is the one that the library's author wrote. */
    String name() {
        // Only these checks are reached without a frame of the JDK.
        String name = SecureDirectoryStream.class.getName();
        for (StackFrame frame : frames) {
            Class<?> type = frame.getDeclaringClass();
            if (!CallFinder.isJdk(type)) {
                break;
            }
            String method = frame.getMethodName();
            if (!isPlumbing(type) || method.endsWith("etAccessible") || method.equals("privateLookupIn")) {
                name = method.equals("<init>") ? "new " + type.getName() : type.getName() + "." + method;
            }
        }
        return name;
    }

    private static boolean isPlumbing(Class<?> type) {
        String name = type.getName();
        return type.isHidden()
                || type == Thread.class
                || name.startsWith("java.lang.invoke.")
                || name.startsWith("java.util.concurrent.")
                || name.contains(".reflect.");
    }
}
