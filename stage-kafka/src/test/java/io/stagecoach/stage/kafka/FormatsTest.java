package io.stagecoach.stage.kafka;

import static io.stagecoach.stage.kafka.Topics.BROKER;
import static io.stagecoach.stage.kafka.Topics.sourceOf;
import static io.stagecoach.testkit.StageTester.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Operation;
import io.stagecoach.testkit.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final byte[] NO_TEXT = {'{', '"', 'a', '"', ':', '"', (byte) 0xC0, (byte) 0x80, '"', '}'};

    @Test
    void anArrayIsOneRowWithAListUnlessItIsSplit() {
        String array = "[{\"a\": 4.496}, {\"a\": \"x\"}, 3]";
        Map<String, Object> first = Map.of("a", new BigDecimal("4.496"));

        assertThat(sourceOf(array).run().rows()).containsExactly(Map.of("value", List.of(first, Map.of("a", "x"), 3L)));
        assertThat(sourceOf(array).option("splitArrays", true).run().rows())
                .containsExactly(first, Map.of("a", "x"), Map.of("value", 3L));
    }

    @Test
    void anUnreadableMessageKeepsItsBytesAndItsNeighboursLoad() {
        String topic = BROKER.newTopic(1);
        List<byte[]> bad = Stream.concat(
                        Stream.of(NO_TEXT),
                        Stream.of(
                                        "{\"b\": 1, \"c\":",
                                        "",
                                        "7",
                                        "{\"a\":1,\"a\":2}",
                                        "{\"a\":1} {\"a\":2}",
                                        "[".repeat(5000))
                                .map(text -> text.getBytes(UTF_8)))
                .toList();
        BROKER.send(topic, "{\"a\": 1}");
        BROKER.send(bad.stream().map(bytes -> new ProducerRecord<>(topic, bytes)), Map.of());
        BROKER.send(topic, "{\"a\": 2}");

        Outcome outcome = Topics.source(topic).run();

        assertThat(outcome.rows()).containsExactly(Map.of("a", 1L), Map.of("a", 2L));
        assertThat(outcome.errors()).map(it -> (byte[]) it.get("value")).containsExactlyElementsOf(bad);
        assertThat(outcome.errors().get(0).get("error_message")).asString().contains(topic, "offset 1", "UTF-8");
    }

    @Test
    void aPoisonMessageIsTheOnlyErrorRowAndTheGroupMovesPastIt() {
        Outcome outcome = sourceOf("1,a", "oops,b", "3,c")
                .option("format", "csv")
                .option("columns", List.of("id", "name"))
                .option("types", Map.of("id", "integer"))
                .option("group", "poison")
                .run();

        assertThat(outcome.rows()).containsExactly(row("id", 1L, "name", "a"), row("id", 3L, "name", "c"));
        assertThat(outcome.errors()).hasSize(1);
        assertThat(outcome.errors().get(0)).containsEntry("offset", 1L).containsEntry("text", "oops,b");
        assertThat(BROKER.offsetsOf("poison")).isEqualTo(Map.of(0, 3L));
    }

    @Test
    void aByteOrderMarkIsNoPartOfText() {
        assertThat(sourceOf("\uFEFF{\"id\": \"a\"}").run().rows()).containsExactly(row("id", "a"));
        assertThat(sourceOf("\uFEFFa")
                        .option("format", "csv")
                        .option("columns", List.of("id"))
                        .run()
                        .rows())
                .containsExactly(row("id", "a"));
    }

    @Test
    void aCsvMessageLoadsAllOfItsLinesOrNone() {
        Outcome outcome = sourceOf("1;a\r\n2;\"b\n\"\"\"\n", "3;c\n4", "5;\"open", "6;NULL")
                .option("format", "csv")
                .option("columns", List.of("id", "name"))
                .option("delimiter", ";")
                .option("nullText", "NULL")
                .run();

        assertThat(outcome.rows())
                .containsExactly(
                        row("id", "1", "name", "a"), row("id", "2", "name", "b\n\""), row("id", "6", "name", null));
        assertThat(outcome.errors()).extracting(it -> it.get("offset")).containsExactly(1L, 2L);
    }

    @Test
    void textMustBeUtf8AndBytesAreTakenAsTheyAre() {
        String topic = BROKER.newTopic(1);
        BROKER.send(Stream.of(NO_TEXT, "é".getBytes(UTF_8)).map(it -> new ProducerRecord<>(topic, it)), Map.of());

        Outcome text = Topics.source(topic).option("format", "text").run();

        assertThat(text.rows()).containsExactly(Map.of("value", "é"));
        assertThat(text.errors()).hasSize(1);
        assertThat(Topics.source(topic)
                        .option("format", "bytes")
                        .run()
                        .rows()
                        .get(0)
                        .get("value"))
                .isEqualTo(NO_TEXT);
    }

    @Test
    void theKeyHeadersAndPlaceCanBeAdded() {
        String topic = BROKER.newTopic(2);
        Instant time = Instant.ofEpochMilli(System.currentTimeMillis());
        ProducerRecord<byte[], byte[]> message =
                new ProducerRecord<>(topic, 1, time.toEpochMilli(), "k1".getBytes(UTF_8), "{\"a\":1}".getBytes(UTF_8));
        Stream.of("one", "two", "two").forEach(name -> message.headers().add(name, name.getBytes(UTF_8)));
        BROKER.send(Stream.of(message), Map.of());
        BROKER.send(topic, "{\"o\": \"mine\"}");

        Outcome outcome = Topics.source(topic)
                .option("addFields", Map.of("key", "k", "headers", "h", "partition", "p", "offset", "o", "time", "t"))
                .run();

        Map<String, Object> headers = Map.of("one", "one", "two", List.of("two", "two"));
        assertThat(outcome.rows())
                .containsExactly(Map.of("a", 1L, "k", "k1", "h", headers, "p", 1L, "o", 0L, "t", time));
        assertThat(outcome.errors())
                .singleElement()
                .extracting("error_message")
                .asString()
                .contains("field \"o\"");
    }

    @Test
    void aTombstoneIsADeleteIfItsKeyHasAField() {
        String topic = BROKER.newTopic(1);
        Topics.sendPairs(topic, "1", "{\"n\": \"a\"}", "1", null, null, null);

        Outcome named = Topics.source(topic)
                .option("addFields", Map.of("key", "id"))
                .option("upsert", true)
                .run();

        assertThat(named.rows()).containsExactly(Map.of("n", "a", "id", "1"), Map.of("id", "1"));
        assertThat(named.operations()).containsExactly(Operation.UPSERT, Operation.DELETE);
        assertThat(named.errors()).hasSize(1);
        assertThat(Topics.source(topic).run().errors().get(0).get("error_message"))
                .asString()
                .contains("addFields");
    }

    @Test
    void propertiesThatWouldBreakTheGuaranteesAreRefused() {
        assertThat(Topics.source("any")
                        .option("properties", Map.of("enable.auto.commit", "true"))
                        .runExpectingFailure()
                        .message())
                .contains("can't set enable.auto.commit");
    }
}
