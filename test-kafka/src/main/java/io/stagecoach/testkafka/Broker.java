package io.stagecoach.testkafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A Kafka broker on loopback, which goes when it is closed or the JVM exits. */
public final class Broker implements AutoCloseable {
    /** The account of a {@link #secured} broker, for SASL/PLAIN. */
    public static final String USER = BrokerProcess.USER;

    public static final String PASSWORD = BrokerProcess.PASSWORD;

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final BrokerProcess process;

    /** A call of the admin client. */
    public interface Request<T> {
        Future<T> send(Admin admin);
    }

    private Broker(boolean secured) {
        try {
            process = new BrokerProcess(secured);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::delete, "stop-test-broker"));
        resume();
    }

    public static Broker start() {
        return new Broker(false);
    }

    /** One that also listens for SASL over TLS with client certificates, at {@link #secureAddress}. */
    public static Broker secured() {
        return new Broker(true);
    }

    /** As {@code host:port}. */
    public String address() {
        return "127.0.0.1:" + process.port;
    }

    public String secureAddress() {
        return "127.0.0.1:" + process.securePort;
    }

    /** What a client needs for {@link #secureAddress}, apart from its SASL mechanism and account. */
    public Map<String, String> tlsProperties() {
        Map<String, String> properties = new HashMap<>(Map.of("security.protocol", "SASL_SSL"));
        for (String store : List.of("ssl.truststore", "ssl.keystore")) {
            properties.put(
                    store + ".location", process.folder.resolve("broker.p12").toString());
            properties.put(store + ".password", BrokerProcess.STORE_PASSWORD);
        }
        return properties;
    }

    /** Adds an account for SCRAM-SHA-256. */
    public void addScramAccount(String user, String password) {
        ScramCredentialInfo kind = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
        ask(admin -> admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(user, kind, password)))
                .all());
        // The broker takes changes in order, so it has the account once it serves a later topic.
        newTopic(1);
    }

    /** Ends the process, with kill -9 or in good order. Its data stays for {@link #resume}. */
    public void stop(boolean crash) {
        process.stop(crash);
    }

    public void resume() {
        try {
            process.start();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes a call, again and again while it fails for a reason that passes. */
    public <T> T ask(Request<T> request) {
        Instant deadline = Instant.now().plus(PATIENCE);
        try (Admin admin = Admin.create(settings(Map.of()))) {
            while (true) {
                try {
                    return request.send(admin).get();
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof RetriableException)
                            || Instant.now().isAfter(deadline)) {
                        throw new IllegalStateException(e.getCause());
                    }
                    Thread.sleep(20);
                }
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Makes a topic with a name of its own. */
    public String newTopic(int partitions) {
        String name = "t-" + UUID.randomUUID().toString().substring(0, 13);
        createTopic(name, partitions, Map.of());
        return name;
    }

    public void createTopic(String name, int partitions, Map<String, String> settings) {
        ask(admin -> admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                .all());
        awaitPartitions(name, partitions);
    }

    /** Waits until the broker serves so many partitions of a topic. */
    public void awaitPartitions(String topic, int partitions) {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        IntStream.range(0, partitions).forEach(at -> ends.put(new TopicPartition(topic, at), OffsetSpec.latest()));
        ask(admin -> admin.listOffsets(ends).all());
    }

    public Producer<byte[], byte[]> producer(Map<String, ?> more) {
        return new KafkaProducer<>(settings(more), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** A message of text; without a value, a tombstone. */
    public static ProducerRecord<byte[], byte[]> message(
            String topic, int partition, @Nullable String key, @Nullable String value) {
        return new ProducerRecord<>(
                topic,
                partition,
                key == null ? null : key.getBytes(UTF_8),
                value == null ? null : value.getBytes(UTF_8));
    }

    /** Adds messages without keys to a topic's first partition. */
    public void send(String topic, String... values) {
        send(Stream.of(values).map(value -> message(topic, 0, null, value)), Map.of());
    }

    /** Returns once the broker has them all. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void send(Stream<ProducerRecord<byte[], byte[]>> messages, Map<String, ?> producerSettings) {
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        try (Producer<byte[], byte[]> producer = producer(producerSettings)) {
            messages.forEach(message -> producer.send(message, (place, e) -> failure.compareAndSet(null, e)));
        }
        if (failure.get() != null) {
            throw new IllegalStateException(failure.get());
        }
    }

    /** A topic's committed messages, once no transaction is open in it. */
    public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        Consumer<byte[], byte[]> consumer = new KafkaConsumer<>(
                settings(Map.of(
                        "isolation.level", "read_committed", "auto.offset.reset", "earliest", "fetch.max.wait.ms", 20)),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        try {
            Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
            consumer.partitionsFor(topic)
                    .forEach(it -> partitions.put(new TopicPartition(topic, it.partition()), OffsetSpec.latest()));
            consumer.assign(partitions.keySet());
            List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
            Instant deadline = Instant.now().plus(PATIENCE);
            ask(admin -> admin.listOffsets(partitions).all()).forEach((partition, end) -> {
                while (consumer.position(partition) < end.offset()) {
                    consumer.poll(Duration.ofMillis(50)).forEach(messages::add);
                    if (Instant.now().isAfter(deadline)) {
                        throw new IllegalStateException("A transaction stays open in " + partition);
                    }
                }
            });
            return messages;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** A group's committed offsets, by partition. */
    public Map<Integer, Long> offsetsOf(String group) {
        Map<Integer, Long> offsets = new HashMap<>();
        ask(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach((partition, offset) -> offsets.put(partition.partition(), offset.offset()));
        return offsets;
    }

    private Map<String, Object> settings(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("bootstrap.servers", address());
        settings.put("retry.backoff.ms", 20);
        return settings;
    }

    @Override
    public void close() {
        process.delete();
    }
}
