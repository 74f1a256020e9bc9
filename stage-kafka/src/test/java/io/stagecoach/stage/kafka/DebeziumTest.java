package io.stagecoach.stage.kafka;

import static io.stagecoach.api.Operation.DELETE;
import static io.stagecoach.api.Operation.INSERT;
import static io.stagecoach.api.Operation.UPDATE;
import static io.stagecoach.stage.kafka.Topics.BROKER;
import static io.stagecoach.testkit.StageTester.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.StageTester;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The events are written with apostrophes for quotes. */
class DebeziumTest {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final String SCHEMA = """
            {'type': 'struct', 'fields': [{'field': 'after', 'type': 'struct', 'fields': [
              {'field': 'price', 'type': 'bytes', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}},
              {'field': 'free', 'type': 'struct', 'name': 'io.debezium.data.VariableScaleDecimal'},
              {'field': 'day', 'type': 'int32', 'name': 'io.debezium.time.Date'},
              {'field': 'at', 'type': 'int64', 'name': 'io.debezium.time.MicroTimestamp'},
              {'field': 'zoned', 'type': 'string', 'name': 'io.debezium.time.ZonedTimestamp'},
              {'field': 'clock', 'type': 'int64', 'name': 'io.debezium.time.MicroTime'},
              {'field': 'bits', 'type': 'bytes', 'name': 'io.debezium.data.Bits', 'parameters': {'length': '10'}},
              {'field': 'days', 'type': 'array', 'items': {'type': 'int32', 'name': 'io.debezium.time.Date'}},
              {'field': 'blob', 'type': 'bytes'}]}]}""";

    private static StageTester events(String... pairs) {
        String topic = BROKER.newTopic(1);
        Topics.sendPairs(
                topic,
                Arrays.stream(pairs)
                        .map(it -> it == null ? null : it.replace('\'', '"'))
                        .toArray(String[]::new));
        return Topics.source(topic).option("format", "debezium").option("logicalTypes", Map.of("*", "Plain"));
    }

    private static String described(String after) {
        return "{'schema': " + SCHEMA + ", 'payload': {'op': 'c', 'after': " + after + "}}";
    }

    @Test
    void eventsBecomeChangesAndATombstoneDoesNotRepeatItsDelete() {
        Outcome outcome = events(
                        "{'id':1}",
                        "{'op':'r','after':{'id':1,'n':'a'}}",
                        "{'id':1}",
                        "{'op':'u','before':null,'after':{'id':1,'n':null}}",
                        "{'id':1}",
                        "{'op':'d','before':{'id':1},'after':null}",
                        "{'id':1}",
                        null,
                        "{'schema':{},'payload':{'id':2}}",
                        null,
                        null,
                        "{'op':'m','message':{}}",
                        null,
                        "{'id':3}")
                .run();

        assertThat(outcome.rows())
                .containsExactly(row("id", 1L, "n", "a"), row("id", 1L, "n", null), row("id", 1L), row("id", 2L));
        assertThat(outcome.operations()).containsExactly(INSERT, UPDATE, DELETE, DELETE);
        assertThat(outcome.errors()).singleElement().extracting("offset").isEqualTo(6L);
    }

    @Test
    void aChangedKeyIsADeleteAndAnInsert() {
        Outcome outcome = events(
                        "{'id':2}",
                        "{'op':'u','before':{'id':1,'n':'long'},'after':{'id':2,'n':'" + UNAVAILABLE + "'}}")
                .setting("batchSize", 1)
                .run();

        assertThat(outcome.rows()).containsExactly(row("id", 1L, "n", "long"), row("id", 2L, "n", "long"));
        assertThat(outcome.operations()).containsExactly(DELETE, INSERT);
    }

    @Test
    void anUnavailableValueIsAbsentFromAnUpdateAndNeverInserted() {
        byte[] bytes = UNAVAILABLE.getBytes(UTF_8);
        String after = "{'id':1,'text':'%s','blob':'%s','texts':['%1$s'],'numbers':%s}"
                .formatted(UNAVAILABLE, Base64.getEncoder().encodeToString(bytes), Arrays.toString(bytes));

        Outcome outcome = events(
                        "{'id':1}", "{'op':'u','after':" + after + "}", "{'id':1}", "{'op':'c','after':" + after + "}")
                .run();

        assertThat(outcome.rows()).containsExactly(row("id", 1L));
        assertThat(outcome.errors())
                .singleElement()
                .extracting("error_message")
                .asString()
                .contains("\"text\"", "REPLICA IDENTITY");
    }

    @Test
    void logicalTypesAreExactOrAnErrorRow() {
        Outcome outcome = events(
                        null, described("""
                                {'price': 'z8c=', 'free': {'scale': 20, 'value': 'AQ=='}, 'day': -1, 'at': -1, 'bits': 'AQE=',
                                 'zoned': '2021-05-19T11:27:46.000001+02:00', 'clock': 1000001, 'days': [1], 'blob': 'AP8='}"""),
                        null, described("{'at': 9223372036825200000, 'price': 1.10}"),
                        null, described("{'clock': 90000000000}"),
                        null, described("{'price': '?'}"),
                        null, described("{'day': 1.5}"))
                .run();

        assertThat(outcome.rows()).hasSize(2);
        assertThat(outcome.rows().get(0))
                .containsEntry("price", new BigDecimal("-123.45"))
                .containsEntry("free", new BigDecimal("1E-20"))
                .containsEntry("day", LocalDate.parse("1969-12-31"))
                .containsEntry("at", LocalDateTime.parse("1969-12-31T23:59:59.999999"))
                .containsEntry("zoned", Instant.parse("2021-05-19T09:27:46.000001Z"))
                .containsEntry("clock", LocalTime.parse("00:00:01.000001"))
                .containsEntry("bits", "0100000001")
                .containsEntry("days", List.of(LocalDate.parse("1970-01-02")))
                .containsEntry("blob", new byte[] {0, -1});
        assertThat(outcome.rows().get(1)).isEqualTo(Map.of("at", "infinity", "price", new BigDecimal("1.10")));
        assertThat(outcome.errors()).extracting(it -> it.get("offset")).containsExactly(2L, 3L, 4L);
    }

    @Test
    void withoutASchemaTheOptionsNameTheLogicalTypes() {
        Outcome outcome = events("{'day':1}", "{'op':'c','after':{'day':1,'price':'MDk='}}", "{'day':2}", null)
                .option("logicalTypes", Map.of("day", "Date", "price", "Decimal(2)"))
                .run();

        assertThat(outcome.rows())
                .containsExactly(
                        row("day", LocalDate.parse("1970-01-02"), "price", new BigDecimal("123.45")),
                        row("day", LocalDate.parse("1970-01-03")));
    }

    @Test
    void withoutASchemaAFieldThatMayBeEncodedStopsTheRunUntilItIsNamed() {
        StageTester source =
                events(null, "{'op':'c','after':{'id':1,'days':[1],'price':'1234','paid':true,'rate':0.5}}");

        assertThat(source.option("logicalTypes", Map.of()).runExpectingFailure().message())
                .contains("no schema", "[id, days, price]");
        assertThat(source.option("logicalTypes", Map.of("id", "Plain", "days", "Date", "prize", "Decimal(2)"))
                        .runExpectingFailure()
                        .message())
                .contains("[price]");
        assertThat(source.option("logicalTypes", Map.of("*", "Plain", "days", "Date", "price", "Decimal(2)"))
                        .run()
                        .rows()
                        .get(0))
                .containsEntry("price", new BigDecimal("-26588.24"))
                .containsEntry("days", List.of(LocalDate.parse("1970-01-02")));
    }

    @Test
    void aTruncateStopsTheRunUnlessItIsToBeSkipped() {
        StageTester source = events(null, "{'op':'t'}", null, "{'op':'c','after':{'id':1}}");

        assertThat(source.runExpectingFailure().message()).contains("was truncated", "offset=1");
        assertThat(source.option("skipTruncates", true).run().rows()).containsExactly(row("id", 1L));
    }
}
