package io.stagecoach.stage.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Load;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * The compacted topic that holds one writer's checkpoints. It is that writer's alone, because a transaction that
 * another left open would hide all that follows it.
 */
final class CheckpointTopic {
    private static final byte VERSION = 1;
    private static final byte[] KEY = "checkpoint".getBytes(UTF_8);
    private static final int FIRST_WINDOW = 8;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Map<String, String> SETTINGS =
            Map.of("cleanup.policy", "compact", "segment.bytes", Integer.toString(8 << 20));

    final String name;
    private final Cluster cluster;
    private final TopicPartition partition;

    CheckpointTopic(Cluster cluster, KafkaTarget.Config config, Load load) {
        this.cluster = cluster;
        name = config.prefix() + load.checkpointKey();
        partition = new TopicPartition(name, 0);
    }

    boolean exists() throws Exception {
        return cluster.find(name).isPresent();
    }

    /** The brokers' default is often one replica, and the checkpoints must last as well as the messages. */
    void create(TopicDescription ofMessages) throws Exception {
        short replicas = (short) ofMessages.partitions().get(0).replicas().size();
        cluster.create(new NewTopic(name, 1, replicas).configs(SETTINGS));
    }

    ProducerRecord<byte[], byte[]> message(Checkpoint checkpoint) {
        byte[] bytes = checkpoint.bytes();
        ByteBuffer value = ByteBuffer.allocate(2 + Long.BYTES + bytes.length)
                .put(VERSION)
                .putLong(checkpoint.sequence())
                .put((byte) (checkpoint.last() ? 1 : 0))
                .put(bytes);
        return new ProducerRecord<>(name, 0, KEY, value.array());
    }

    /** @param settled whether every transaction has been decided, so that its marker is worth waiting for */
    Optional<Checkpoint> last(boolean settled) throws Exception {
        Consumer<ByteBuffer, ByteBuffer> consumer = cluster.consumer(
                Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", 20), new ByteBufferDeserializer());
        try {
            return cluster.call(() -> {
                List<TopicPartition> only = List.of(partition);
                consumer.assign(only);
                long start =
                        Objects.requireNonNull(consumer.beginningOffsets(only).get(partition));
                long end = settled
                        ? cluster.highWatermark(partition)
                        : Objects.requireNonNull(consumer.endOffsets(only).get(partition));
                // Markers and aborted checkpoints may follow the last one.
                for (long window = FIRST_WINDOW; ; window *= FIRST_WINDOW) {
                    ByteBuffer value = lastBetween(consumer, Math.max(start, end - window), end);
                    if (value != null || end - window <= start) {
                        return Optional.ofNullable(value).map(this::read);
                    }
                }
            });
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private @Nullable ByteBuffer lastBetween(Consumer<ByteBuffer, ByteBuffer> consumer, long from, long to) {
        ByteBuffer last = null;
        long deadline = System.nanoTime() + Cluster.PATIENCE.toNanos();
        consumer.seek(partition, from);
        while (consumer.position(partition) < to) {
            if (System.nanoTime() > deadline) {
                throw new RetryableException("Kafka at " + cluster.brokers + " does not hand over topic " + name);
            }
            for (ConsumerRecord<ByteBuffer, ByteBuffer> message : consumer.poll(POLL)) {
                last = message.value();
            }
        }
        return last;
    }

    private Checkpoint read(ByteBuffer value) {
        if (value.remaining() < 2 + Long.BYTES || value.get() != VERSION) {
            throw new StageException(
                    "bad-checkpoint",
                    "the last message of topic " + name + " is no checkpoint that this release can read");
        }
        long sequence = value.getLong();
        boolean last = value.get() != 0;
        return new Checkpoint(sequence, last, Objects.requireNonNull(Envelope.copy(value)));
    }
}
