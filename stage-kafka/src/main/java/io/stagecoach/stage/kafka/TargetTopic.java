package io.stagecoach.stage.kafka;

import io.stagecoach.api.Load;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;

/**
 * The topic that one load writes. A producer has the brokers make any topic that it misses, and can't be told not to, so
 * it is only given one that is known to be there.
 */
final class TargetTopic {
    static final String NAME = "[A-Za-z0-9._-]";

    private static final long PAUSE_MILLIS = 20;

    final String name;
    private final Cluster cluster;
    private final boolean create;

    TargetTopic(Cluster cluster, KafkaTarget.Config config, Load load) {
        this.cluster = cluster;
        name = config.topic().replace("${table}", load.dataset().name());
        create = config.create();
    }

    /** The first contact, which changes nothing. */
    void check() throws Exception {
        if (!name.matches(NAME + "{1,249}")) {
            throw new StageException(
                            "bad-topic",
                            "\"" + name
                                    + "\" is no topic's name, which is letters, digits, dots, hyphens and underscores")
                    .atOption("topic");
        } else if (cluster.lookUp(name).isEmpty() && !create) {
            throw missing();
        }
    }

    Optional<TopicDescription> find() throws Exception {
        return cluster.find(name);
    }

    /** Finds the topic, or makes it if the options allow. */
    TopicDescription open() throws Exception {
        Optional<TopicDescription> found = find();
        if (found.isPresent() || !create) {
            return found.orElseThrow(this::missing);
        }
        cluster.create(new NewTopic(name, Optional.empty(), Optional.empty()));
        // The brokers hear of it a moment after the controller has answered.
        long deadline = System.nanoTime() + Cluster.PATIENCE.toNanos();
        for (found = find(); found.isEmpty() && System.nanoTime() < deadline; found = find()) {
            Thread.sleep(PAUSE_MILLIS);
        }
        return found.orElseThrow(() -> KafkaFailures.silence(cluster.brokers));
    }

    /** Throws if the topic that was opened is gone, with the messages that were sent to it. */
    void requireStill(TopicDescription opened) throws Exception {
        // A broker that lags may not know of it, so only the next attempt's look is final.
        TopicDescription now =
                find().orElseThrow(() -> new RetryableException("topic \"" + name + "\" is gone").forWholeRun());
        if (!now.topicId().equals(opened.topicId())) {
            throw new StageException(
                    "topic-recreated",
                    "topic \"" + name + "\" was deleted while the run wrote to it, with the messages that it had");
        }
    }

    private StageException missing() {
        return cluster.missing(name, ". Check its name, or set `create: true`.");
    }
}
