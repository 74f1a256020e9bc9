package io.stagecoach.runtime.state;

import java.util.UUID;

/**
 * Tells the run ids that a host makes up from those that a user gives. With one of its own, a host can take a run up again
 * after a crash and repeat nothing. To every other run it is a run without an id.
 */
public final class RunIds {
    private static final String MADE_UP = "auto:";

    private RunIds() {}

    public static String makeUp() {
        return MADE_UP + UUID.randomUUID();
    }

    public static boolean isMadeUp(String runId) {
        return runId.startsWith(MADE_UP);
    }

    /** The id that the user gave, or empty text. */
    public static String given(String runId) {
        return isMadeUp(runId) ? "" : runId;
    }
}
