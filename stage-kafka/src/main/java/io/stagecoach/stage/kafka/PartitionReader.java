package io.stagecoach.stage.kafka;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Context;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Split;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Reads one partition to the end that it had as the run began, and further if it is asked again. */
final class PartitionReader {
    private static final Duration POLL = Duration.ofMillis(200);

    private final Cluster cluster;
    private final Split split;
    private final Context context;
    private final TopicPartition partition;
    private final Consumer<ByteBuffer, ByteBuffer> consumer;
    private final Ration ration = new Ration();
    private final MessageRows rows;
    private final long end;
    private List<ConsumerRecord<ByteBuffer, ByteBuffer>> polled = List.of();
    private int next;

    /** Where the consumer stands, which is after the polled messages and any markers and gaps that follow them. */
    private long fetched;

    private String topicId = "";
    private int rowsOfNext;
    private boolean following;

    PartitionReader(Cluster cluster, KafkaSource.Config config, Split split, Context context) throws Exception {
        this.cluster = cluster;
        this.split = split;
        this.context = context;
        partition = new TopicPartition(config.topic(), TopicPlan.partitionOf(split));
        end = TopicPlan.endOf(split, context);
        rows = new MessageRows(config, partition, context);
        consumer = cluster.consumer(Map.of(), ration);
    }

    Offset produce(Offset offset, int batchSize, BatchMaker out) throws Exception {
        return cluster.call(() -> {
            try {
                if (topicId.isEmpty()) {
                    seek(offset.isStart() ? TopicPlan.startOf(split) : Position.of(offset));
                }
                read(batchSize, out);
                return new Position(topicId, position(), rowsOfNext).toOffset();
            } catch (OffsetOutOfRangeException e) {
                throw outOfRange();
            }
        });
    }

    private void seek(Position start) throws Exception {
        TopicPlan.requireCurrent(start, partition.topic(), context);
        topicId = start.topicId();
        rowsOfNext = start.rows();
        consumer.assign(List.of(partition));
        fetched = start.offset() == TopicPlan.EARLIEST ? earliest() : start.offset();
        if (fetched > end && fetched > cluster.highWatermark(partition)) {
            throw outOfRange();
        }
        consumer.seek(partition, fetched);
    }

    private void read(int batchSize, BatchMaker out) throws IOException {
        if (next == polled.size() && (following || fetched < end)) {
            awaitProgress();
        }
        while (next < polled.size() && (following || polled.get(next).offset() < end)) {
            rowsOfNext = rows.add(polled.get(next), rowsOfNext, batchSize);
            if (rowsOfNext != MessageRows.WHOLE) {
                break;
            }
            rowsOfNext = 0;
            next++;
        }
        rows.emit(out);
        if (following ? next == polled.size() && consumer.currentLag(partition).orElse(1) <= 0 : position() >= end) {
            following = true;
            out.noMoreData();
        }
    }

    /** Beyond the end a partition may be quiet for any time; then it is the run instance that notices an outage. */
    private void awaitProgress() {
        long before = fetched;
        long deadline = System.nanoTime() + Cluster.PATIENCE.toNanos();
        while (fetched == before && !context.isCancelled()) {
            if (!following && System.nanoTime() > deadline) {
                // A slow fetch is no outage, so this throws only if the partition has no leader that answers.
                latest();
                deadline = System.nanoTime() + Cluster.PATIENCE.toNanos();
            }
            poll();
        }
    }

    private void poll() {
        ration.renew();
        polled = consumer.poll(POLL).records(partition);
        next = 0;
        long before = fetched;
        fetched = consumer.position(partition);
        if (position() != before) {
            // A message that was read in part has been compacted away.
            rowsOfNext = 0;
        }
    }

    private long position() {
        return next < polled.size() ? polled.get(next).offset() : fetched;
    }

    private long earliest() {
        return Objects.requireNonNull(
                consumer.beginningOffsets(List.of(partition)).get(partition));
    }

    private long latest() {
        return Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
    }

    private StageException outOfRange() {
        long earliest = earliest();
        String where = "topic \"" + partition.topic() + "\", " + split.name();
        String command = "`stagecoach state set FILE --split \"" + split.name() + "\" offset=";
        return fetched < earliest
                ? new StageException(
                        "offsets-removed",
                        where + ": offsets " + fetched + " to " + (earliest - 1) + " were removed before they were"
                                + " read, as by retention. To go on without them, use " + command + earliest + "`.")
                : new StageException(
                        "offset-beyond-end",
                        where + ": the next offset to read is " + fetched + ", but the partition ends at " + latest()
                                + ", so it has lost messages or was made again. Say where to go on with " + command
                                + "N`, or run with --restart.");
    }

    void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
