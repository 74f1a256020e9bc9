package io.stagecoach.runtime.isolation;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An exception on its way across.
 *
 * @param text its class and message, as {@code toString} gives them
 */
record Thrown(
        Kind kind,
        String text,
        @Nullable String message,
        String code,
        @Nullable String option,
        int line,
        int column,
        Optional<Duration> delay,
        boolean wholeRun,
        List<Frame> frames) {

    private static final int MAX_CAUSES = 20;
    private static final int MAX_FRAMES = 100;

    /** The classes of exception that the other side can tell apart. */
    enum Kind {
        STAGE,
        RETRYABLE,
        DENIED,
        ARGUMENT,
        STATE,
        IO,
        OTHER,
        /** The exception that the receiver has just thrown to the sender, on its way back. */
        ECHO
    }

    record Frame(
            @Nullable String loader,
            String type,
            String method,
            @Nullable String file,
            int line) {}

    /** An exception, then its causes. */
    record Chain(List<Thrown> links) {
        /** @param echo what {@link Kind#ECHO} stands for */
        Throwable revive(@Nullable Throwable echo) {
            Throwable cause = null;
            for (int index = Math.min(links.size(), MAX_CAUSES) - 1; index >= 0; index--) {
                Thrown link = links.get(index);
                cause = link.kind == Kind.ECHO && echo != null ? echo : link.revive(cause);
            }
            return Objects.requireNonNull(cause);
        }
    }

    /** An exception of a class that this side need not have. */
    private static final class Foreign extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String text;

        Foreign(String text, @Nullable String message) {
            super(message);
            this.text = text;
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString")
        public String toString() {
            return text;
        }
    }

    static Shape shape() {
        return Shape.of(Chain.class, false);
    }

    /** All of what a stage threw. */
    static Chain ofStage(Throwable thrown, @Nullable Throwable echo) {
        List<Thrown> links = new ArrayList<>();
        for (Throwable link = thrown; link != null && links.size() < MAX_CAUSES; link = link.getCause()) {
            Kind kind = link instanceof StageException
                    ? Kind.STAGE
                    : link instanceof RetryableException
                            ? Kind.RETRYABLE
                            : link instanceof SecurityException ? Kind.DENIED : Kind.OTHER;
            links.add(new Thrown(
                    link == echo ? Kind.ECHO : kind,
                    link.toString(),
                    link.getMessage(),
                    link instanceof StageException known ? known.code() : "",
                    link instanceof StageException known ? known.option() : null,
                    link instanceof StageException known ? known.line() : 0,
                    link instanceof StageException known ? known.column() : 0,
                    link instanceof RetryableException outage ? outage.delay() : Optional.empty(),
                    link instanceof RetryableException outage && outage.isForWholeRun(),
                    Arrays.stream(link.getStackTrace())
                            .limit(MAX_FRAMES)
                            .map(at -> new Frame(
                                    at.getClassLoaderName(),
                                    at.getClassName(),
                                    at.getMethodName(),
                                    at.getFileName(),
                                    at.getLineNumber()))
                            .toList()));
        }
        return new Chain(links);
    }

    /** What a stage learns of the runtime's exception. Another stage's failure may quote secrets, so it stays behind. */
    static Chain ofRuntime(Throwable thrown) {
        Kind kind = thrown instanceof IllegalArgumentException
                ? Kind.ARGUMENT
                : thrown instanceof IllegalStateException
                        ? Kind.STATE
                        : thrown instanceof IOException ? Kind.IO : Kind.OTHER;
        String message = kind == Kind.OTHER ? "the run is ending" : String.valueOf(thrown.getMessage());
        return new Chain(
                List.of(new Thrown(kind, message, message, "", null, 0, 0, Optional.empty(), false, List.of())));
    }

    private Throwable revive(@Nullable Throwable cause) {
        String said = String.valueOf(message);
        Throwable revived = switch (kind) {
            case STAGE -> {
                StageException known = new StageException(Objects.requireNonNull(code), said, cause);
                yield option == null ? known : known.atOption(option, line, column);
            }
            case RETRYABLE -> {
                RetryableException outage =
                        delay.isPresent() ? new RetryableException(said, delay.get()) : new RetryableException(said);
                yield (wholeRun ? outage.forWholeRun() : outage).initCause(cause);
            }
            case DENIED -> new SecurityException(said, cause);
            case ARGUMENT -> new IllegalArgumentException(said, cause);
            case STATE -> new IllegalStateException(said, cause);
            case IO -> new IOException(said, cause);
            case OTHER, ECHO -> new Foreign(String.valueOf(text), message).initCause(cause);
        };
        if (!frames.isEmpty()) {
            revived.setStackTrace(frames.stream()
                    .limit(MAX_FRAMES)
                    .map(at -> new StackTraceElement(at.loader, null, null, at.type, at.method, at.file, at.line))
                    .toArray(StackTraceElement[]::new));
        }
        return revived;
    }
}
