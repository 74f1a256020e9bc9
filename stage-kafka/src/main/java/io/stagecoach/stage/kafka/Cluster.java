package io.stagecoach.stage.kafka;

import io.stagecoach.api.Context;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Makes the clients of one stage instance, and turns their failures into the SDK's. */
final class Cluster implements AutoCloseable {
    /** How long a call waits for the brokers before it counts as an outage. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The clients log their settings and every attempt to connect. The JDK forgets a logger that nobody holds. */
    private static final Logger CLIENT_LOG = Logger.getLogger("org.apache.kafka");

    /** The properties on which the guarantees rest, and what to do in their place. */
    private static final Map<String, String> RESERVED = Map.of(
            "bootstrap.servers", "use `brokers`",
            "group.id", "use `group`",
            "auto.offset.reset", "use `start`",
            "enable.auto.commit", "offsets are committed after the rows",
            "transactional.id", "use `prefix`",
            "key.deserializer", "use `keyFormat`",
            "value.deserializer", "use `format`",
            "key.serializer", "use `key`",
            "value.serializer", "use `format`");

    final String brokers;
    private final Map<String, String> properties;
    private @Nullable Admin admin;

    Cluster(String brokers, Map<String, String> properties, Context context) {
        this.brokers = brokers;
        this.properties = properties;
        CLIENT_LOG.setLevel(context.logger().isLoggable(System.Logger.Level.DEBUG) ? Level.INFO : Level.OFF);
    }

    /** Refuses options that no client could work with. */
    static void check(String brokers, Map<String, String> properties) {
        for (String broker : brokers.split(",", -1)) {
            if (!broker.strip().matches("\\S+:\\d{1,5}")) {
                throw new IllegalArgumentException("`brokers` is host:port, or several with commas between, and \""
                        + broker.strip() + "\" is not");
            }
        }
        properties.keySet().stream().filter(RESERVED::containsKey).findFirst().ifPresent(name -> {
            throw new IllegalArgumentException("`properties` can't set " + name + ": " + RESERVED.get(name));
        });
    }

    /** The instance's one admin client. */
    Admin admin() throws Exception {
        if (admin == null) {
            int millis = (int) PATIENCE.toMillis();
            Map<String, Object> settings = settings(Map.of());
            // These are the user's for the clients that move rows; here they bound the time to report an outage.
            settings.putAll(Map.of("default.api.timeout.ms", millis, "request.timeout.ms", millis));
            admin = make(() -> Admin.create(settings));
        }
        return admin;
    }

    /** A consumer in no group, which never moves by itself. */
    Consumer<ByteBuffer, ByteBuffer> consumer(Map<String, Object> fixed, ByteBufferDeserializer values)
            throws Exception {
        Map<String, Object> settings = settings(Map.of(
                "auto.offset.reset",
                "none",
                "allow.auto.create.topics",
                false,
                "isolation.level",
                "read_committed",
                "default.api.timeout.ms",
                (int) PATIENCE.toMillis(),
                "receive.buffer.bytes",
                -1,
                "max.poll.records",
                8192));
        settings.putAll(fixed);
        return make(() -> new KafkaConsumer<>(settings, new ByteBufferDeserializer(), values));
    }

    Producer<byte[], byte[]> producer(Map<String, Object> defaults) throws Exception {
        return make(
                () -> new KafkaProducer<>(settings(defaults), new ByteArraySerializer(), new ByteArraySerializer()));
    }

    KafkaFuture<TopicDescription> ask(String topic) throws Exception {
        return admin().describeTopics(List.of(topic)).allTopicNames().thenApply(topics -> topics.get(topic));
    }

    Optional<TopicDescription> find(String topic) throws Exception {
        return answer(ask(topic));
    }

    /** The answer to {@link #ask}; nothing if there is no such topic. */
    Optional<TopicDescription> answer(KafkaFuture<TopicDescription> asked) throws Exception {
        return call(() -> {
            try {
                return Optional.of(asked.get());
            } catch (ExecutionException e) {
                if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /** Makes a topic, unless another run was quicker. */
    void create(NewTopic topic) throws Exception {
        call(() -> {
            try {
                admin().createTopics(List.of(topic)).all().get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw e;
                }
            }
            return topic;
        });
    }

    /** Looks for a topic at the first contact, when silence means a wrong address and is no outage. */
    Optional<TopicDescription> lookUp(String topic) throws Exception {
        try {
            return find(topic);
        } catch (RetryableException e) {
            throw new StageException(
                            "unreachable",
                            e.getMessage() + ". Check the address, whether it needs TLS or SASL (`properties`), and"
                                    + " that the addresses which the brokers advertise can be reached.",
                            e)
                    .atOption("brokers");
        }
    }

    StageException missing(String topic, String advice) {
        return new StageException("topic-missing", "Kafka at " + brokers + " has no topic \"" + topic + "\"" + advice)
                .atOption("topic");
    }

    /** The end of all of a partition's messages, those of open transactions too. */
    long highWatermark(TopicPartition partition) throws Exception {
        return call(admin().listOffsets(Map.of(partition, OffsetSpec.latest())).partitionResult(partition)::get)
                .offset();
    }

    /** Runs a client's call. */
    <T> T call(Callable<T> call) throws Exception {
        try {
            return call.call();
        } catch (KafkaException | ExecutionException e) {
            throw KafkaFailures.translate(brokers, e);
        }
    }

    private <T> T make(Callable<T> client) throws Exception {
        try {
            return client.call();
        } catch (KafkaException e) {
            Throwable cause = KafkaFailures.causes(e).reduce(e, (outer, inner) -> inner);
            if (cause instanceof ConfigException
                    && String.valueOf(cause.getMessage()).contains("bootstrap")) {
                throw new RetryableException("no host of " + brokers + " is known to the name service");
            }
            // The JAAS parser quotes the word that it stumbles on, which may be a password.
            boolean jaas = List.of(cause.getStackTrace()).stream()
                    .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"));
            throw new StageException(
                            "bad-properties",
                            "no Kafka client can be made: "
                                    + (jaas
                                            ? "sasl.jaas.config is not of the form MODULE required name=\"value\" ...;"
                                            : KafkaFailures.reason(e)))
                    .atOption("properties");
        }
    }

    private Map<String, Object> settings(Map<String, Object> defaults) {
        Map<String, Object> settings = new HashMap<>(defaults);
        settings.put("bootstrap.servers", brokers);
        settings.put("metric.reporters", "");
        settings.put("enable.metrics.push", false);
        settings.put("retry.backoff.ms", 20);
        settings.putAll(properties);
        return settings;
    }

    @Override
    public void close() {
        if (admin != null) {
            // Zero would wait for ever for its thread.
            admin.close(Duration.ofMillis(1));
            admin = null;
        }
    }
}
