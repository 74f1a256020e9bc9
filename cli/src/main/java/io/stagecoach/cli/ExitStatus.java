package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Report;

/** What the process tells its caller. After a signal the JVM exits with 130 or 143 by itself. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int INVALID = 2;

    private ExitStatus() {}

    static int of(Report report) {
        return switch (report.status()) {
            case SUCCEEDED -> DONE;
            case INVALID -> INVALID;
            case FAILED, STOPPED, RUNNING -> FAILED;
        };
    }
}
