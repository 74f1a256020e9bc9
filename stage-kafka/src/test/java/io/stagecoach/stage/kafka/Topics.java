package io.stagecoach.stage.kafka;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testkit.StageTester;

/** The one broker of this module's tests. */
final class Topics {
    static final Broker BROKER = Broker.start();

    private Topics() {}

    static StageTester source(String topic) {
        return StageTester.of(KafkaSource.class)
                .option("brokers", BROKER.address())
                .option("topic", topic);
    }

    /** A source of a new topic with the given messages. */
    static StageTester sourceOf(String... messages) {
        String topic = BROKER.newTopic(1);
        BROKER.send(topic, messages);
        return source(topic);
    }
}
