package io.stagecoach.stage.kafka;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;

/** Tells outages from failures that the user must mend. */
final class KafkaFailures {
    private static final int MAX_CAUSES = 10;

    /** After these, a new client can carry on from the last checkpoint. */
    private static final List<Class<? extends Throwable>> PASSING = List.of(
            RetriableException.class,
            ApplicationRecoverableException.class,
            TransactionAbortableException.class,
            InvalidTxnStateException.class,
            OutOfOrderSequenceException.class,
            InterruptException.class);

    private KafkaFailures() {}

    static RuntimeException translate(String brokers, Throwable failure) {
        String cluster = "Kafka at " + brokers;
        if (has(failure, AuthenticationException.class)) {
            return new StageException("login-refused", "logging in to " + cluster + " failed: " + reason(failure))
                    .atOption("properties");
        } else if (has(failure, AuthorizationException.class)) {
            return new StageException("not-allowed", cluster + " denies access: " + reason(failure));
        } else if (isSilence(failure)) {
            return silence(brokers);
        } else if (!has(failure, CorruptRecordException.class)
                && PASSING.stream().anyMatch(it -> has(failure, it))) {
            return new RetryableException(cluster + ": " + reason(failure)).forWholeRun();
        }
        return new StageException("kafka-refused", cluster + ": " + reason(failure), failure);
    }

    /** The whole run starts again, because the topic may be another when the brokers are back. */
    static RetryableException silence(String brokers) {
        return new RetryableException("Kafka at " + brokers + " does not answer").forWholeRun();
    }

    static boolean isSilence(Throwable failure) {
        return has(failure, TimeoutException.class);
    }

    static boolean has(Throwable failure, Class<? extends Throwable> kind) {
        return causes(failure).anyMatch(kind::isInstance);
    }

    static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }

    static String reason(Throwable failure) {
        return causes(failure)
                .filter(cause -> !(cause instanceof ExecutionException))
                .map(cause -> Objects.requireNonNullElse(
                        cause.getMessage(), cause.getClass().getSimpleName()))
                .filter(message ->
                        !message.startsWith("Failed to create new") && !message.startsWith("Failed to construct"))
                .distinct()
                .collect(Collectors.joining(": "));
    }
}
