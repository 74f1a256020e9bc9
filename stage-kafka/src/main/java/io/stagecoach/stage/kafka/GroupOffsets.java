package io.stagecoach.stage.kafka;

import io.stagecoach.api.StageException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;

/**
 * A consumer group's offsets in one topic; without a group there are none. They are sent behind the run's back, one
 * request at a time, so that they neither hold commits up nor overtake each other.
 */
final class GroupOffsets {
    private static final long BRIEFLY_MILLIS = 2000;

    private final Cluster cluster;
    private final Optional<String> group;
    private final String topic;
    private final Map<TopicPartition, OffsetAndMetadata> unsent = new HashMap<>();
    private boolean sending;
    private @Nullable Throwable failure;

    GroupOffsets(Cluster cluster, Optional<String> group, String topic) {
        this.cluster = cluster;
        this.group = group;
        this.topic = topic;
    }

    /** A run that begins again after an outage need not hear of it a second time. */
    synchronized void forgetFailure() {
        failure = null;
    }

    /** By partition. */
    Map<Integer, Long> read() throws Exception {
        Map<Integer, Long> offsets = new HashMap<>();
        if (group.isPresent()) {
            cluster.call(cluster.admin().listConsumerGroupOffsets(group.get()).partitionsToOffsetAndMetadata()::get)
                    .forEach((partition, offset) -> {
                        if (partition.topic().equals(topic) && offset != null) {
                            offsets.put(partition.partition(), offset.offset());
                        }
                    });
        }
        return offsets;
    }

    /** Throws what an earlier request met. */
    synchronized void move(int partition, long offset) throws Exception {
        if (group.isPresent()) {
            unsent.put(new TopicPartition(topic, partition), new OffsetAndMetadata(offset));
            throwFailure();
            send(cluster.admin());
        }
    }

    /** Returns when the brokers have every offset. */
    synchronized void await() throws Exception {
        if (!unsent.isEmpty()) {
            forgetFailure();
            send(cluster.admin());
        }
        while (sending) {
            wait();
        }
        throwFailure();
    }

    /** Gives a request a moment to end. The next run sends what is left. */
    synchronized void awaitBriefly() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BRIEFLY_MILLIS);
        try {
            while (sending && System.nanoTime() < deadline) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void send(Admin admin) {
        if (sending || unsent.isEmpty()) {
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = Map.copyOf(unsent);
        sending = true;
        var unused = admin.alterConsumerGroupOffsets(group.orElseThrow(), offsets)
                .all()
                .whenComplete((none, thrown) -> answered(admin, offsets, thrown));
    }

    private synchronized void answered(
            Admin admin, Map<TopicPartition, OffsetAndMetadata> offsets, @Nullable Throwable thrown) {
        sending = false;
        failure = thrown;
        notifyAll();
        if (thrown == null) {
            offsets.forEach(unsent::remove);
            send(admin);
        }
    }

    private void throwFailure() {
        Throwable thrown = failure;
        failure = null;
        if (thrown != null && KafkaFailures.has(thrown, UnknownMemberIdException.class)) {
            throw new StageException(
                            "group-in-use",
                            "the offsets of group \"" + group.orElseThrow() + "\" can't be moved, because other"
                                    + " consumers are in it. Give the pipeline a group of its own.")
                    .atOption("group");
        } else if (thrown != null) {
            throw KafkaFailures.translate(cluster.brokers, thrown);
        }
    }
}
