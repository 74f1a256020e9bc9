package io.stagecoach.stage.kafka;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testkit.StageTester;
import java.util.Map;
import java.util.stream.IntStream;

/** The one broker of this module's tests. */
final class Topics {
    static final Broker BROKER = Broker.start();

    private Topics() {}

    static StageTester source(String topic) {
        return StageTester.of(KafkaSource.class)
                .option("brokers", BROKER.address())
                .option("topic", topic);
    }

    static StageTester target(String topic) {
        return StageTester.of(KafkaTarget.class)
                .option("brokers", BROKER.address())
                .option("topic", topic);
    }

    /** Adds messages to the first partition, each as a key and a value. */
    static void sendPairs(String topic, String... pairs) {
        BROKER.send(
                IntStream.range(0, pairs.length / 2)
                        .mapToObj(at -> Broker.message(topic, 0, pairs[2 * at], pairs[2 * at + 1])),
                Map.of());
    }

    /** A source of a new topic with the given messages. */
    static StageTester sourceOf(String... messages) {
        String topic = BROKER.newTopic(1);
        BROKER.send(topic, messages);
        return source(topic);
    }
}
