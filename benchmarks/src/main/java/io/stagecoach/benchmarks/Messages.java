package io.stagecoach.benchmarks;

import io.stagecoach.testkafka.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The topics of one benchmark, on a private broker that ends with the JVM. */
final class Messages {
    private static final int PARTITIONS = 4;

    private @Nullable Broker broker;

    Broker broker() {
        if (broker == null) {
            broker = Broker.start();
        }
        return broker;
    }

    /** Makes a topic with a message for each line. */
    void fill(String topic, Path lines) throws IOException {
        broker().createTopic(topic, PARTITIONS, Map.of("flush.ms", "1000"));
        AtomicInteger count = new AtomicInteger();
        try (Stream<String> values = Files.lines(lines)) {
            broker().send(
                            values.map(
                                    value -> Broker.message(topic, count.getAndIncrement() % PARTITIONS, null, value)),
                            Map.of("batch.size", 1 << 16));
        }
        Files.delete(lines);
    }
}
