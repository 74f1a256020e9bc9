package io.stagecoach.security;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches the current thread's stack for the library on whose behalf the JDK is running. */
final class CallFinder implements Function<Stream<StackFrame>, @Nullable Call> {
    // A method reference such as file::delete leaves no frame of its library but a hidden one.
    private static final StackWalker WALKER = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));
    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

    private final Owners owners;
    private final @Nullable Identity subject;

    private CallFinder(Owners owners, @Nullable Identity subject) {
        this.owners = owners;
        this.subject = subject;
    }

    /** Returns null if the call is the host's. */
    static @Nullable Call find(Owners owners, @Nullable Identity subject) {
        return WALKER.walk(new CallFinder(owners, subject));
    }

    static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == PLATFORM;
    }

    @Override
    public @Nullable Call apply(Stream<StackFrame> stack) {
        List<StackFrame> frames = new ArrayList<>();
        boolean onlyJdk = true;
        for (Iterator<StackFrame> below = stack.iterator(); below.hasNext(); ) {
            StackFrame frame = below.next();
            Class<?> type = frame.getDeclaringClass();
            if (isJdk(type)) {
                // The JVM's last steps, and the host's hooks among them, run on whichever thread called exit.
                if (type.getName().equals("java.lang.Shutdown")) {
                    return null;
                }
                frames.add(frame);
            } else if (type == Scope.class) {
                onlyJdk = false;
                break;
            } else {
                Identity library = owners.of(type.getClassLoader());
                if (library != null) {
                    boolean ownStage = subject != null && subject.library().equals(library.library());
                    return call(subject != null && ownStage ? subject : library, library, frames);
                }
                // The guard's own frames lie on top of the JDK's.
                if (!frames.isEmpty()) {
                    frames.add(frame);
                    onlyJdk = false;
                }
            }
        }
        if (subject != null) {
            return call(subject, subject, frames);
        }
        return onlyJdk && Owners.isCommonPool(Thread.currentThread()) ? Call.anonymous(frames) : null;
    }

    private Call call(Identity who, Identity library, List<StackFrame> frames) {
        return new Call(who, library, who.isStage() ? List.of(who) : owners.runningStagesOf(who.library()), frames);
    }
}
