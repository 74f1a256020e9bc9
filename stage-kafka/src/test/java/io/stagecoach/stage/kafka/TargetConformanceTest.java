package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import java.util.List;
import java.util.Map;
import java.util.Optional;

class TargetConformanceTest extends TargetConformance {
    private final String topic = BROKER.newTopic(2);

    @Override
    protected StageTester stage() {
        return Topics.target(topic)
                .option("key", List.of("id"))
                .option("format", "text")
                .option("columns", List.of("name"));
    }

    @Override
    protected List<Map<String, String>> written() {
        return BROKER.read(topic).stream()
                .map(message ->
                        Map.of("id", new String(message.key(), UTF_8), "name", new String(message.value(), UTF_8)))
                .toList();
    }

    @Override
    protected Optional<Map<String, ?>> badRow() {
        return Optional.of(Map.of("id", 99, "name", "x".repeat(1 << 20)));
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("topic", "no such name"));
    }
}
