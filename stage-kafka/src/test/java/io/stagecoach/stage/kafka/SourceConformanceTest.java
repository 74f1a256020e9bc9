package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;

/** Objects in one partition, and arrays in another, which have to be resumed in the middle. */
class SourceConformanceTest extends SourceConformance {
    private static String topic;

    @BeforeAll
    static void fill() {
        topic = BROKER.newTopic(3);
        BROKER.send(
                Stream.concat(
                        IntStream.range(0, 4).mapToObj(id -> Broker.message(topic, 0, null, "{\"id\": " + id + "}")),
                        Stream.of("[{\"id\":4},{\"id\":5},{\"id\":6}]", "[]", "[{\"id\":7},{\"id\":8},{\"id\":9}]")
                                .map(array -> Broker.message(topic, 1, null, array))),
                Map.of());
    }

    @Override
    protected StageTester stage() {
        return Topics.source(topic).option("splitArrays", true);
    }

    @Override
    protected Optional<List<? extends Map<String, ?>>> expectedRows() {
        return Optional.of(
                IntStream.range(0, 10).mapToObj(id -> Map.of("id", id)).toList());
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(Topics.source("missing"));
    }
}
