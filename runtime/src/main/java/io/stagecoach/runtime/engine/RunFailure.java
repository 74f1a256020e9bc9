package io.stagecoach.runtime.engine;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.isolation.ChildFailure;
import io.stagecoach.runtime.isolation.Crossing;
import io.stagecoach.runtime.pipeline.StageNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a run, or one attempt at it, ends early. */
final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_CAUSES = 20;
    private static final String STOPPED = "stopped";
    private static final String INVALID = "invalid";
    static final String IN_DOUBT = "commit-in-doubt";

    /** Ends an execution whose flow has to be built again, and not the run. */
    static final String OUTGROWN = "outgrown";

    private final String code;
    private final String advice;

    /** @param advice what the user can do, or empty */
    RunFailure(String code, String message, String advice, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
        this.advice = advice;
    }

    static RunFailure stopped() {
        return new RunFailure(STOPPED, "The run was stopped.", "", null);
    }

    /** An outage of a cluster. */
    static RunFailure lost(String message) {
        return new RunFailure("outage", message, "", new RetryableException(message).forWholeRun());
    }

    /** A fault in how a stage is declared or wired. */
    static RunFailure invalid(RunStage stage, String message) {
        return invalid(stage.id() + ": " + message);
    }

    /** A fault in what the user asked for. */
    static RunFailure invalid(String message) {
        return new RunFailure(INVALID, message, "", null);
    }

    boolean isInvalid() {
        return code.equals(INVALID);
    }

    /** A failure of the runtime's own code. */
    static RunFailure of(Throwable thrown) {
        return of("", null, thrown);
    }

    /**
     * Puts what a stage threw in the user's terms.
     *
     * @param loader the name of its library's class loader, by which the line that failed is found
     */
    static RunFailure of(String stage, @Nullable String loader, Throwable thrown) {
        String prefix = stage.isEmpty() ? "" : stage + ": ";
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            if (cause instanceof RunFailure failure) {
                return failure;
            } else if (cause instanceof ChildFailure lost) {
                return new RunFailure(lost.code(), prefix + lost.getMessage(), lost.advice(), lost);
            } else if (cause instanceof StageException known) {
                return new RunFailure(known.code(), prefix + known.getMessage(), "", known);
            } else if (cause instanceof RetryableException outage) {
                return new RunFailure("outage", prefix + outage.getMessage(), "", outage);
            } else if (cause instanceof SecurityException denial) {
                return new RunFailure("denied", prefix + denial.getMessage(), "", denial);
            } else if (cause instanceof OutOfMemoryError) {
                return new RunFailure(
                        "out-of-memory",
                        prefix + "the memory ran out (" + cause.getMessage() + ")",
                        "To allow more, set JAVA_OPTS=-Xmx4g, for example.",
                        cause);
            }
        }
        String root =
                thrown.getCause() == null || String.valueOf(thrown.getMessage()).contains("Exception")
                        ? ""
                        : ", caused by " + thrown.getCause();
        return new RunFailure(
                "unexpected",
                prefix + thrown + root + place(thrown, loader),
                "--verbose shows the stack trace.",
                thrown);
    }

    private static String place(Throwable thrown, @Nullable String loader) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (loader != null && loader.equals(frame.getClassLoaderName())) {
                return " (at " + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return "";
    }

    /** This failure, as one that leaves it unknown whether a commit took effect. */
    RunFailure inDoubt() {
        return new RunFailure(IN_DOUBT, String.valueOf(getMessage()), advice, getCause());
    }

    boolean isInDoubt() {
        return code.equals(IN_DOUBT);
    }

    String code() {
        return code;
    }

    String advice() {
        return advice;
    }

    boolean isStop() {
        return code.equals(STOPPED);
    }

    Optional<RetryableException> outage() {
        return getCause() instanceof RetryableException outage ? Optional.of(outage) : Optional.empty();
    }

    boolean isForWholeRun() {
        return outage().filter(RetryableException::isForWholeRun).isPresent();
    }

    /** Whether an outage is behind this failure, even if the stage would not have it retried. */
    boolean stemsFromOutage() {
        return outage().isPresent() || (getCause() != null && getCause().getCause() instanceof RetryableException);
    }

    /** The place that the stage blamed, else its own. */
    Position positionIn(StageNode stage) {
        return getCause() instanceof StageException known
                ? stage.positionOf(known)
                : stage.written().position();
    }

    Packed pack() {
        return new Packed(
                code,
                String.valueOf(getMessage()),
                advice,
                Optional.ofNullable(getCause()).map(Crossing::pack));
    }

    /** A failure on its way to another process. */
    record Packed(String code, String message, String advice, Optional<byte[]> cause) {
        RunFailure unpack() {
            return new RunFailure(
                    code, message, advice, cause.map(Crossing::unpack).orElse(null));
        }
    }
}
