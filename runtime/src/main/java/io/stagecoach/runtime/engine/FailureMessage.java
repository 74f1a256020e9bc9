package io.stagecoach.runtime.engine;

import org.jspecify.annotations.Nullable;

/** Words the end of a run that failed: why, what became of its rows, and what to do. */
final class FailureMessage {
    private FailureMessage() {}

    /** @param begun null if the run ended while it was being checked */
    static String of(RunFailure failure, @Nullable Execution begun) {
        String cause = String.valueOf(failure.getMessage()).strip();
        String message = cause + (cause.matches("(?s).*[.?!;]") ? "" : ".");
        if (begun != null && begun.hasStarted()) {
            message += (cause.contains("\n") ? "\n" : " ") + outcome(failure, begun);
        }
        return failure.advice().isEmpty() ? message : message + "\n  " + failure.advice();
    }

    private static String outcome(RunFailure failure, Execution execution) {
        if (failure.isInDoubt()) {
            return "It is not known whether that commit took effect.";
        }
        if (execution.hasCommitted()) {
            return failure.isStop() || failure.stemsFromOutage()
                    ? "What was committed stays, and the next run carries on from there."
                    : "What was committed stays.";
        }
        return "Nothing was committed"
                + (execution.mayHaveLeakedRows() ? ", but a target without transactions may have written rows." : ".");
    }
}
