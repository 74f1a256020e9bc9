package io.stagecoach.stage.kafka;

import io.stagecoach.api.Context;
import io.stagecoach.api.Context.History;
import io.stagecoach.api.Split;
import io.stagecoach.api.StageException;
import io.stagecoach.stage.kafka.KafkaSource.Start;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds a topic's partitions, and where each starts and ends; for the run instance. */
final class TopicPlan {
    /** A start at whatever message is the earliest when the partition is opened. */
    static final long EARLIEST = -1;

    private static final String TOPIC_ID = "topicId";
    private static final String PARTITION = "partition";
    private static final String START = "start";
    private static final String END = "end of ";

    private final Cluster cluster;
    private final KafkaSource.Config config;
    private final GroupOffsets group;
    private final Context context;
    private final List<Split> splits = new ArrayList<>();
    private String id = "";
    private boolean planned;
    private @Nullable KafkaFuture<TopicDescription> asked;

    TopicPlan(Cluster cluster, KafkaSource.Config config, GroupOffsets group, Context context) {
        this.cluster = cluster;
        this.config = config;
        this.group = group;
        this.context = context;
    }

    static int partitionOf(Split split) {
        return Integer.parseInt(split.get(PARTITION));
    }

    /** Where a split starts that has not been read. */
    static Position startOf(Split split) {
        return new Position(split.get(TOPIC_ID), Long.parseLong(split.get(START)), 0);
    }

    /** Where a partition ended as the run began; at 0 if it is newer than that. */
    static long endOf(Split split, Context context) {
        return Long.parseLong(context.shared(END + partitionOf(split)).orElse("0"));
    }

    /** Throws unless the position is one in the topic that the run began with. */
    static void requireCurrent(Position position, String topic, Context context) {
        if (!context.shared(TOPIC_ID).orElseThrow().equals(position.topicId())) {
            throw recreated(topic);
        }
    }

    private static StageException recreated(String topic) {
        return new StageException(
                "topic-recreated",
                "topic \"" + topic + "\" is not the one that was read before: it was deleted and made again, or this is"
                        + " another cluster. Run with --restart to read it from its start, or say where to go on with"
                        + " `stagecoach state set`.");
    }

    String id() {
        return id;
    }

    boolean isCurrent(Position position) {
        return position.topicId().equals(id);
    }

    TopicDescription require(Optional<TopicDescription> found) {
        return found.orElseThrow(() -> cluster.missing(config.topic(), ""));
    }

    void begin() throws Exception {
        TopicDescription topic = require(cluster.find(config.topic()));
        id = topic.topicId().toString();
        context.share(TOPIC_ID, id);
        Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
        for (int partition = 0; partition < topic.partitions().size(); partition++) {
            partitions.put(new TopicPartition(config.topic(), partition), OffsetSpec.latest());
        }
        boolean uncommitted = "read_uncommitted".equals(config.properties().get("isolation.level"));
        ListOffsetsOptions options =
                new ListOffsetsOptions(uncommitted ? IsolationLevel.READ_UNCOMMITTED : IsolationLevel.READ_COMMITTED);
        var asking = cluster.admin().listOffsets(partitions, options).all();
        History history = context.history();
        Map<Integer, Long> committed =
                config.start() == Start.GROUP && history != History.FORGOTTEN ? group.read() : Map.of();
        var ends = cluster.call(asking::get);
        splits.clear();
        planned = false;
        asked = null;
        for (int partition = 0; partition < partitions.size(); partition++) {
            long end = Objects.requireNonNull(ends.get(new TopicPartition(config.topic(), partition)))
                    .offset();
            context.share(END + partition, Long.toString(end));
            // A partition that earlier runs did not know is new, and none of its messages may be missed.
            long start = history == History.KEPT ? 0 : config.start() == Start.LATEST ? end : EARLIEST;
            add(committed.getOrDefault(partition, start));
        }
    }

    /** A followed run asks again and again, between its commits, so the brokers' answer is never waited for. */
    List<Split> splits() throws Exception {
        if (asked != null && asked.isDone()) {
            TopicDescription topic = require(cluster.answer(asked));
            asked = null;
            if (!topic.topicId().toString().equals(id)) {
                throw recreated(config.topic());
            }
            while (splits.size() < topic.partitions().size()) {
                add(0);
            }
        }
        if (planned && asked == null) {
            asked = cluster.ask(config.topic());
        }
        planned = true;
        return List.copyOf(splits);
    }

    private void add(long start) {
        String partition = Integer.toString(splits.size());
        splits.add(new Split(
                "partition " + partition, Map.of(PARTITION, partition, START, Long.toString(start), TOPIC_ID, id)));
    }
}
