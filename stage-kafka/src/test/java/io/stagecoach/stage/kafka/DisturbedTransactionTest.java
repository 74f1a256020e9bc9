package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Offset;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What happens after the first message of a transaction. */
@Timeout(300)
class DisturbedTransactionTest {
    private final String topic = BROKER.newTopic(1);

    @TempDir
    Path state;

    /** @param disturbance gets the transactional id */
    private Report run(String commitEvery, int rows, Consumer<String> disturbance) {
        var pipeline = Pipeline.named("disturbed").setting("retryFor", "0s");
        if (!commitEvery.isEmpty()) {
            pipeline.setting("commitEvery", commitEvery);
        }
        pipeline.source("rows", (offset, size, out) -> {
                    if (!offset.isStart()) {
                        disturbance.accept(awaitFirstMessage());
                        out.noMoreData();
                    }
                    if (offset.asLong(0) < rows) {
                        out.add().set("n", offset.asLong(0));
                    }
                    return Offset.of(offset.asLong(0) + 1);
                })
                .stage("out", "kafka-target")
                .option("brokers", BROKER.address())
                .option("topic", topic)
                .option("prefix", topic);
        try (Stagecoach runtime = Stagecoach.builder()
                .trusted(getClass().getClassLoader())
                .state(state)
                .build()) {
            return runtime.run(pipeline.build());
        }
    }

    private String awaitFirstMessage() throws InterruptedException {
        TopicPartition only = new TopicPartition(topic, 0);
        while (BROKER.ask(admin -> admin.listOffsets(Map.of(only, OffsetSpec.latest()))
                                .partitionResult(only))
                        .offset()
                == 0) {
            Thread.sleep(10);
        }
        Collection<TransactionListing> all =
                BROKER.ask(admin -> admin.listTransactions().all());
        return all.stream()
                .map(TransactionListing::transactionalId)
                .filter(id -> id.startsWith(topic))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aTransactionMayLastUntilACommitThatIsMinutesAway() {
        Report report = run(
                "10m",
                2,
                id -> assertThat(BROKER.ask(admin ->
                                        admin.describeTransactions(List.of(id)).description(id))
                                .transactionTimeoutMs())
                        .isGreaterThan(600_000));

        assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        assertThat(BROKER.read(topic)).hasSize(2);
    }

    @Test
    void aWriterThatIsFencedStopsAndLeavesNothing() {
        Report report = run(
                "10m",
                2,
                id -> BROKER.ask(admin -> admin.fenceProducers(List.of(id)).all()));

        assertThat(report.code()).as(report.message()).isEqualTo("another-writer");
        assertThat(BROKER.read(topic)).isEmpty();
    }

    @Test
    void aTopicThatIsMadeAgainFailsTheRun() {
        Report report = run("", 1, id -> {
            BROKER.ask(admin -> admin.deleteTopics(List.of(topic)).all());
            BROKER.createTopic(topic, 1, Map.of());
        });

        assertThat(report.code()).as(report.message()).isEqualTo("topic-recreated");
    }
}
