package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;
import static io.stagecoach.testkit.StageTester.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Field;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TargetTest {
    private final String topic = BROKER.newTopic(1);
    private final StageTester target = Topics.target(topic);

    private List<String> messages() {
        return BROKER.read(topic).stream()
                .map(it -> text(it.key()) + " " + text(it.value()))
                .toList();
    }

    private static String text(byte[] bytes) {
        return bytes == null ? "-" : new String(bytes, UTF_8);
    }

    @Test
    void rowsGetKeysAndHeadersAndDeletesBecomeTombstones() {
        Outcome outcome = target.option("key", List.of("id"))
                .option("headers", Map.of("trace", "by"))
                .input(List.of(row("id", 1, "price", new BigDecimal("1.50"), "by", "é"), row("id", null, "by", "x")))
                .input(Operation.DELETE, List.of(row("id", 1)))
                .run();

        assertThat(messages()).containsExactly("1 {\"id\":1,\"price\":1.50,\"by\":\"é\"}", "1 -");
        assertThat(BROKER.read(topic).get(0).headers().lastHeader("trace").value())
                .asString(UTF_8)
                .isEqualTo("é");
        assertThat(outcome.errors()).singleElement().extracting("error_code").isEqualTo("key-missing");
    }

    @Test
    void severalKeyFieldsAreAnObjectWhichTheSourceReadsBackAsADelete() {
        target.option("key", List.of("a", "b"))
                .input(Operation.DELETE, List.of(row("b", "x", "a", 1, "c", 2)))
                .run();

        Outcome read = Topics.source(topic).run();

        assertThat(read.rows()).containsExactly(Map.of("a", 1L, "b", "x"));
        assertThat(read.operations()).containsExactly(Operation.DELETE);
    }

    @Test
    void aMissingTopicIsMadeOnlyOnRequest() {
        String absent = topic + "-absent";
        target.option("topic", absent).input(List.of(row("a", 1)));

        assertThat(target.runExpectingFailure().message()).contains("no topic \"" + absent, "create: true");
        Set<String> topics = BROKER.ask(admin -> admin.listTopics().names());
        assertThat(topics).doesNotContain(absent);

        target.option("create", true).run();
        assertThat(BROKER.read(absent)).hasSize(1);
    }

    @Test
    void aJsonNullComesBackApartFromNull() {
        List<String> documents = Arrays.asList("null", null, "\"[1]\"", "[1]");
        ColumnBuilder column = new ColumnBuilder(Type.JSON);
        documents.forEach(column::add);

        target.input(Batch.of(Schema.of(Field.of("doc", Type.JSON)), List.of(column.build()), documents.size()))
                .run();

        assertThat(Topics.source(topic)
                        .option("types", Map.of("doc", "json"))
                        .run()
                        .rows())
                .map(row -> row.get("doc"))
                .isEqualTo(documents);
    }

    @Test
    void csvKeepsItsColumnsOrderAndReadsBack() {
        List<String> columns = List.of("id", "name");
        List<Map<String, Object>> rows = List.of(
                row("name", "=a,\"b\"\nc", "id", "1"), row("id", "2", "name", ""), row("id", null, "name", null));

        target.option("format", "csv").option("columns", columns).input(rows).run();

        assertThat(messages()).containsExactly("- 1,\"=a,\"\"b\"\"\nc\"", "- 2,\"\"", "- ,");
        assertThat(Topics.source(topic)
                        .option("format", "csv")
                        .option("columns", columns)
                        .run()
                        .rows())
                .isEqualTo(rows);
    }

    @Test
    void neitherADeleteWithoutAKeyNorANullValueBecomesATombstone() {
        Outcome outcome = target.option("format", "bytes")
                .input(List.of(row("value", "ok".getBytes(UTF_8)), row("value", null)))
                .input(Operation.DELETE, List.of(row("value", "gone")))
                .run();

        assertThat(messages()).containsExactly("- ok");
        assertThat(outcome.errors())
                .extracting(it -> it.get("error_code"))
                .containsExactly("value-missing", "key-missing");
    }

    @Test
    void aMessageThatTheTopicRefusesFailsTheRunAndLeavesNothing() {
        BROKER.createTopic(topic + "-small", 1, Map.of("max.message.bytes", "300"));

        Outcome outcome = target.option("topic", topic + "-small")
                .option("properties", Map.of("batch.size", "0"))
                .input(List.of(row("a", "fits"), row("a", "x".repeat(500))))
                .runExpectingFailure();

        assertThat(outcome.message()).contains("larger than");
        assertThat(BROKER.read(topic + "-small")).isEmpty();
    }
}
