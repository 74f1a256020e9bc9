package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class OffsetsTest {
    private final String topic = BROKER.newTopic(1);
    private final TopicPartition first = new TopicPartition(topic, 0);
    private final StageTester source = text(topic);

    private static StageTester text(String name) {
        return Topics.source(name).option("format", "text");
    }

    private static List<Object> values(Outcome outcome) {
        return outcome.rows().stream().map(row -> row.get("value")).toList();
    }

    private void removeBefore(long offset) {
        BROKER.ask(admin -> admin.deleteRecords(Map.of(first, RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    private void awaitMarkers(long end) throws InterruptedException {
        while (BROKER.ask(admin -> admin.listOffsets(Map.of(first, OffsetSpec.latest()))
                                .partitionResult(first))
                        .offset()
                < end) {
            Thread.sleep(10);
        }
    }

    @Test
    void aFirstRunStartsAtTheGroupsOffsetsAndLaterOnesAtTheCheckpoint() {
        BROKER.send(topic, "a");
        assertThat(values(source.option("group", topic).run())).containsExactly("a");
        BROKER.send(topic, "b");

        assertThat(values(text(topic).option("group", topic).run())).containsExactly("b");
        assertThat(values(text(topic)
                        .option("group", topic)
                        .option("start", "earliest")
                        .run()))
                .containsExactly("a", "b");
        assertThat(values(source.run())).containsExactly("b");
    }

    @Test
    void startingAtTheLatestSkipsNothingOfALaterPartition() {
        BROKER.send(topic, "old");
        assertThat(source.option("start", "latest").run().rows()).isEmpty();
        BROKER.ask(admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(5)))
                .all());
        BROKER.awaitPartitions(topic, 5);
        BROKER.send(IntStream.range(0, 5).mapToObj(at -> Broker.message(topic, at, null, "p" + at)), Map.of());

        assertThat(values(source.setting("parallelism", 2).run()))
                .containsExactlyInAnyOrder("p0", "p1", "p2", "p3", "p4");
    }

    @Test
    void removedOffsetsStopTheRunUnlessNoneWereReadBefore() {
        BROKER.send(topic, "a");
        source.run();
        BROKER.send(topic, "b", "c", "d");
        removeBefore(3);

        assertThat(source.runExpectingFailure().message()).contains("offsets 1 to 2 were removed", "offset=3");
        assertThat(values(text(topic).run())).containsExactly("d");
        removeBefore(4);
        assertThat(source.runExpectingFailure().message()).contains("offsets 1 to 3 were removed");
    }

    @Test
    void aRecreatedTopicStopsTheRunEvenIfItHasThoseOffsets() {
        BROKER.send(topic, "a");
        source.run();
        BROKER.ask(admin -> admin.deleteTopics(List.of(topic)).all());
        BROKER.createTopic(topic, 1, Map.of());
        BROKER.send(topic, "x", "y");

        assertThat(source.runExpectingFailure().message()).contains("deleted and made again");
    }

    @Test
    void onlyCommittedMessagesAreReadAndMarkersAtTheEndArePassed() throws Exception {
        source.option("group", topic);
        try (Producer<byte[], byte[]> producer = BROKER.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            for (String value : List.of("committed", "aborted", "open")) {
                producer.beginTransaction();
                producer.send(Broker.message(topic, 0, null, value)).get();
                if (value.equals("committed")) {
                    producer.commitTransaction();
                } else if (value.equals("aborted")) {
                    producer.abortTransaction();
                }
            }

            assertThat(values(source.run())).containsExactly("committed");
            assertThat(BROKER.offsetsOf(topic)).isEqualTo(Map.of(0, 4L));
            producer.commitTransaction();
        }
        BROKER.read(topic);
        awaitMarkers(6);

        assertThat(values(source.run())).containsExactly("open");
        assertThat(BROKER.offsetsOf(topic)).isEqualTo(Map.of(0, 6L));
    }

    @Test
    void gapsThatCompactionLeftArePassed() throws Exception {
        String compacted = topic + "-compacted";
        BROKER.createTopic(
                compacted,
                1,
                Map.of("cleanup.policy", "compact", "max.compaction.lag.ms", "1", "delete.retention.ms", "0"));
        Topics.sendPairs(compacted, "1", "a", "2", "b", "1", "c", "3", "d", "3", null);
        // Only a later message closes the segment, and only a later cleaning removes the tombstone.
        int fillers = 0;
        while (BROKER.read(compacted).stream().anyMatch(message -> message.value() == null)) {
            Topics.sendPairs(compacted, "filler", "f" + fillers++);
            Thread.sleep(100);
        }

        assertThat(values(text(compacted).run()))
                .startsWith("b", "c")
                .doesNotContain("a", "d")
                .endsWith("f" + (fillers - 1));
    }

    @Test
    void aMissingTopicIsNamedAndNotMade() {
        assertThat(text("absent").runExpectingFailure().message()).contains(BROKER.address(), "no topic \"absent\"");
        Set<String> topics = BROKER.ask(admin -> admin.listTopics().names());
        assertThat(topics).doesNotContain("absent");
    }
}
