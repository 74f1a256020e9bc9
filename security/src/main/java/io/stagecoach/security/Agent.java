package io.stagecoach.security;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Receives the JVM's instrumentation and keeps it for {@link Guard#install()}. */
public final class Agent {
    private static volatile @Nullable Instrumentation instrumentation;

    private Agent() {}

    /** Called by the JVM for {@code -javaagent}. */
    public static void premain(@Nullable String arguments, Instrumentation given) {
        instrumentation = given;
    }

    /** Called by the JVM for a jar's {@code Launcher-Agent-Class}. */
    public static void agentmain(@Nullable String arguments, Instrumentation given) {
        instrumentation = given;
    }

    static @Nullable Instrumentation instrumentation() {
        return instrumentation;
    }
}
