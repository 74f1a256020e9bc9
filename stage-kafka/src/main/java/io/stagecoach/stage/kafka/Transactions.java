package io.stagecoach.stage.kafka;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Load;
import io.stagecoach.api.StageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;

/** One writer's transactions, which hold its checkpoints unless the run commits once. */
final class Transactions implements AutoCloseable {
    private static final String TIMEOUT = "transaction.timeout.ms";

    /** As long as brokers allow by default. Commits may be minutes apart, and a transaction that expires is lost. */
    private static final Duration LONGEST = Duration.ofMinutes(15);

    private static final Duration TO_ABORT = Duration.ofSeconds(3);

    private final Cluster cluster;
    private final CheckpointTopic checkpoints;
    private final boolean once;
    private final long timeoutMillis;
    private final Producer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> refusal = new AtomicReference<>();
    private final Callback noteRefusal = (place, failure) -> refusal.compareAndSet(null, failure);

    /** The sequence number of the last checkpoint when this writer took over. */
    private long found;

    private boolean inTransaction;
    private long begun;

    Transactions(Cluster cluster, KafkaTarget.Config config, Load load) throws Exception {
        this.cluster = cluster;
        checkpoints = new CheckpointTopic(cluster, config, load);
        once = load.mode() == Load.Mode.ONCE;
        long usual = LONGEST.toMillis();
        producer = cluster.producer(Map.of(
                "transactional.id",
                checkpoints.name,
                TIMEOUT,
                (int) usual,
                "max.block.ms",
                Cluster.PATIENCE.toMillis(),
                "request.timeout.ms",
                (int) Cluster.PATIENCE.toMillis(),
                "delivery.timeout.ms",
                (int) Cluster.PATIENCE.multipliedBy(3).toMillis(),
                "batch.size",
                1 << 17));
        timeoutMillis = Long.parseLong(
                config.properties().getOrDefault(TIMEOUT, Long.toString(usual)).strip());
    }

    /** Shuts out any earlier writer, and returns when its last transaction has been committed or aborted. */
    void takeOver() throws Exception {
        run(producer::initTransactions);
    }

    void open(TopicDescription topic) throws Exception {
        takeOver();
        if (once) {
            return;
        }
        if (checkpoints.exists()) {
            found = checkpoints.last(true).map(Checkpoint::sequence).orElse(0L);
        } else {
            checkpoints.create(topic);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of failures.
    void send(List<ProducerRecord<byte[], byte[]>> messages) throws Exception {
        run(() -> {
            for (ProducerRecord<byte[], byte[]> message : messages) {
                if (!inTransaction) {
                    producer.beginTransaction();
                    inTransaction = true;
                    begun = System.nanoTime();
                }
                producer.send(message, noteRefusal);
                throwRefusal();
            }
        });
    }

    /** Returns whether there are messages to commit. */
    boolean flush() throws Exception {
        run(() -> {
            producer.flush();
            throwRefusal();
        });
        return inTransaction;
    }

    void commit(Checkpoint checkpoint) throws Exception {
        if (!once) {
            if (found >= checkpoint.sequence()) {
                throw anotherWriter();
            }
            send(List.of(checkpoints.message(checkpoint)));
        }
        if (inTransaction) {
            inTransaction = false;
            run(producer::commitTransaction);
        }
    }

    private void throwRefusal() {
        Exception refused = refusal.get();
        if (refused != null) {
            throw new KafkaException("a message was not taken", refused);
        }
    }

    private void run(Runnable call) throws Exception {
        try {
            call.run();
        } catch (KafkaException e) {
            boolean expired =
                    begun != 0 && Duration.ofNanos(System.nanoTime() - begun).toMillis() >= timeoutMillis;
            RuntimeException failure = KafkaFailures.translate(cluster.brokers, e);
            if (expired && !KafkaFailures.isSilence(e)) {
                throw new StageException(
                        "transaction-expired",
                        "a transaction took longer than it may (" + TIMEOUT + " is " + timeoutMillis + "). "
                                + (once
                                        ? "With `commitEvery` the run commits as it goes."
                                        : "Shorten `commitEvery`, or raise that property."));
            }
            // Only the coordinator says "fenced". A partition's leader calls the epoch old, and a retry would fence
            // back.
            boolean fenced = KafkaFailures.has(e, ProducerFencedException.class)
                    || KafkaFailures.has(e, InvalidProducerEpochException.class);
            throw fenced && !expired ? anotherWriter() : failure;
        }
    }

    private StageException anotherWriter() {
        return new StageException(
                "another-writer",
                "another process runs this pipeline into Kafka at " + cluster.brokers + ", and took over");
    }

    /**
     * Aborts an open transaction, which would hold up the topic's readers until it timed out. The client's own abort
     * would wait for silent brokers longer than the runtime waits for a stage.
     */
    @Override
    public void close() {
        producer.close(TO_ABORT);
    }
}
