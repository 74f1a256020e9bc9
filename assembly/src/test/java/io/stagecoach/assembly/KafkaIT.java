package io.stagecoach.assembly;

import static io.stagecoach.assembly.Installation.example;
import static io.stagecoach.assembly.Installation.login;
import static io.stagecoach.testkafka.Broker.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testkafka.Broker;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Kafka stages in the distribution, with a real broker and database. */
class KafkaIT extends InstalledTestBase {
    private static final String SCHEMA = """
            {'type': 'struct', 'fields': [{'field': 'after', 'type': 'struct', 'fields': [
              {'field': 'amount', 'type': 'bytes', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}},
              {'field': 'placed', 'type': 'int64', 'name': 'io.debezium.time.MicroTimestamp'},
              {'field': 'due', 'type': 'int32', 'name': 'io.debezium.time.Date'}]}]}""";

    private static Broker broker;

    @BeforeAll
    static void start() {
        broker = Broker.secured();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    private static String source(String topic, String options) {
        return "{id: in, type: kafka-source, brokers: '%s', topic: %s, %s}".formatted(broker.address(), topic, options);
    }

    private static String event(String payload) {
        return ("{'schema': " + SCHEMA + ", 'payload': {" + payload + "}}").replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "greenplum"})
    void theExampleAppliesDebeziumsEvents(String server) throws Exception {
        try (Database warehouse =
                (server.equals("greenplum") ? Servers.greenplum() : Servers.postgres()).newDatabase()) {
            warehouse.execute(Files.readString(example("kafka-changes/tables.sql")));
            String topic = broker.newTopic(1);
            String values = "'amount': 'z8c=', 'placed': 1621423666000001, 'due': 18766, 'note': 'long'";
            broker.send(
                    Stream.of(
                                    List.of("1", "'op': 'r', 'after': {'id': 1, " + values + "}"),
                                    List.of("2", "'op': 'c', 'after': {'id': 2, " + values + "}"),
                                    List.of("3", "'op': 'c', 'after': {'id': 3, " + values + "}"),
                                    List.of(
                                            "1",
                                            "'op': 'u', 'after': {'id': 1, 'amount': 'MDk=', 'due': null,"
                                                    + " 'placed': 9223372036825200000, 'note': '__debezium_unavailable_value'}"),
                                    List.of("2", "'op': 'd', 'before': {'id': 2, 'note': null}"),
                                    List.of("2", ""),
                                    List.of("4", "'op': 'u', 'before': {'id': 3}, 'after': {'id': 4, " + values + "}"),
                                    List.of("5", "'op': 'c', 'after': {'id': 5, 'due': 'soon'}"))
                            .map(it -> message(
                                    topic,
                                    0,
                                    "{\"id\": " + it.get(0) + "}",
                                    it.get(1).isEmpty() ? null : event(it.get(1)))),
                    Map.of());
            installed.environment.put("WAREHOUSE_PASSWORD", warehouse.password());

            installed
                    .command(
                            "run", example("kafka-changes/changes.yaml").toString(),
                            "-p", "brokers=" + broker.address(),
                            "-p", "topic=" + topic,
                            "-p", "warehouse=" + warehouse.url(),
                            "-p", "user=" + warehouse.user(),
                            "-p", "errors=" + installed.work.resolve("errors.jsonl"))
                    .expect(0);

            assertThat(warehouse.rows("select orders::text from orders order by id"))
                    .containsExactly(
                            List.of("(1,123.45,infinity,,long)"),
                            List.of("(4,-123.45,\"2021-05-19 11:27:46.000001\",2021-05-19,long)"));
            assertThat(installed.read("errors.jsonl")).hasLineCount(1).contains("\"offset\":7", "soon");
        }
    }

    @Test
    void aTableAndATopicThatAreMadeForDebeziumsEventsGetTheirKey() throws Exception {
        try (Database database = Servers.postgres().newDatabase()) {
            String topic = broker.newTopic(1);
            String key = "{\"region\": \"n\", \"id\": 1}";
            broker.send(
                    Stream.of("c", "u")
                            .map(op -> event(
                                    "'op': '%s', 'after': {'id': 1, 'region': 'n', 'last': '%1$s'}".formatted(op)))
                            .map(event -> message(topic, 0, key, event)),
                    Map.of());

            installed
                    .run("""
                    stages:
                      - %s
                      - {type: jdbc-target, %s, table: made, create: true}
                      - {type: kafka-target, input: in, brokers: '%s', topic: %s-copy, create: true}
                    """.formatted(source(topic, "format: debezium"), login(database), broker.address(), topic))
                    .expect(0);

            assertThat(
                            database.value(
                                    "select pg_get_constraintdef(oid) from pg_constraint where conrelid = 'made'::regclass and contype = 'p'"))
                    .isEqualTo("PRIMARY KEY (region, id)");
            assertThat(database.rows("select * from made")).hasToString("[[1, n, u]]");
            assertThat(broker.read(topic + "-copy"))
                    .map(it -> new String(it.key(), UTF_8))
                    .containsExactly(key.replace(" ", ""), key.replace(" ", ""));
        }
    }

    @Test
    void tightlyCompressedMessagesAreUnpackedAFewAtATime() throws Exception {
        String topic = broker.newTopic(1);
        String large = "x".repeat(200_000);
        broker.send(
                Stream.generate(() -> message(topic, 0, null, large)).limit(500), Map.of("compression.type", "zstd"));
        installed.environment.put("JAVA_OPTS", "-Xmx80m");

        Installation.Result run = installed.run("""
                stages:
                  - %s
                  - {type: select, keep: [n]}
                  - {type: file-target, path: '-', format: jsonl}
                """.formatted(source(topic, "format: text, addFields: {offset: n}")));

        assertThat(run.expect(0).out().lines()).hasSize(500).doesNotHaveDuplicates();
    }

    @Test
    void aFollowedRunTakesNewPartitionsAndTombstonesAndStopsAtARecreatedTopic() throws Exception {
        try (Database database = Servers.postgres().newDatabase()) {
            database.execute("create table people (id int primary key, name text)");
            String topic = broker.newTopic(1);
            broker.send(Stream.of(message(topic, 0, "1", "{\"n\": \"a\"}")), Map.of());
            installed.write(
                    "p.yaml", """
                    stages:
                      - %s
                      - {type: select, rename: {n: name}}
                      - {type: jdbc-target, %s, table: people, operation: upsert}
                    """.formatted(source(topic, "group: people, addFields: {key: id}"), login(database)));
            String names = "select coalesce(string_agg(name, '' order by id), '') from people";

            Installation.Running run = installed.start("run", "p.yaml", "--follow");
            try {
                run.await(() -> "a".equals(database.value(names)));
                broker.ask(admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                        .all());
                broker.awaitPartitions(topic, 2);
                broker.send(
                        Stream.of(message(topic, 0, "1", null), message(topic, 1, "2", "{\"n\": \"b\"}")), Map.of());
                run.await(() -> broker.offsetsOf("people").equals(Map.of(0, 2L, 1, 1L)));
                assertThat(database.value(names)).isEqualTo("b");

                broker.ask(admin -> admin.deleteTopics(List.of(topic)).all());
                broker.createTopic(topic, 2, Map.of());
                assertThat(run.finish().expect(1).err()).containsPattern("made again|has no topic");
            } finally {
                run.process().destroyForcibly();
            }
        }
    }

    @Test
    void theUserSaysWhereToGoOnAfterOffsetsWereRemoved() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, "a");
        String pipeline = "stages: [%s, {type: file-target, path: '-', format: csv, header: false}]"
                .formatted(source(topic, "format: text, group: removed"));
        installed.run(pipeline).expect(0);
        broker.send(topic, "b", "c", "d");
        broker.ask(admin -> admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(2)))
                .all());

        assertThat(installed.run(pipeline).expect(1).err()).contains("offsets 1 to 1 were removed");
        installed
                .command("state", "set", "p.yaml", "--split", "partition 0", "offset=3")
                .expect(0);
        assertThat(installed.run(pipeline).expect(0).out().lines()).containsExactly("d");
        assertThat(installed
                        .command("run", "p.yaml", "--restart")
                        .expect(0)
                        .out()
                        .lines())
                .containsExactly("c", "d");
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void saslTlsAndCompressionWorkUnderThePolicy(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        String from = broker.newTopic(1);
        String to = broker.newTopic(1);
        List<String> codecs = List.of("gzip", "snappy", "lz4", "zstd");
        codecs.forEach(codec ->
                broker.send(Stream.of(message(from, 0, null, codec.repeat(50))), Map.of("compression.type", codec)));
        String password = "scram-Sesame-43";
        broker.addScramAccount("writer", password);
        installed.write(
                "p.yaml",
                "stages: [%s, %s]"
                        .formatted(
                                secured("kafka-source", from, "PLAIN", Broker.USER, '"' + Broker.PASSWORD + '"', ""),
                                secured(
                                        "kafka-target",
                                        to,
                                        "SCRAM-SHA-256",
                                        "writer",
                                        '"' + password + '"',
                                        "compression.type: zstd")));

        Installation.Result run = installed
                .command("run", "p.yaml", "-v", "--report", "report.json")
                .expect(0);

        assertThat(broker.read(to)).map(it -> it.value().length).containsExactly(200, 300, 150, 200);
        assertThat(run.err()).contains("sasl.mechanism").doesNotContain("may not", "WARNING");
        assertThat(run.err() + installed.read("report.json")).doesNotContain("Sesame");
    }

    @Test
    void aRefusedOrMalformedLoginIsExplainedWithoutItsPassword() throws Exception {
        Map<String, String> faults =
                Map.of("\"wrong-Sesame\"", "Authentication failed", "open Sesame", "sasl.jaas.config is not");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            installed.write(
                    "p.yaml",
                    "stages: [%s, {type: file-target, path: out.jsonl}]"
                            .formatted(secured("kafka-source", "any", "PLAIN", Broker.USER, fault.getKey(), "")));

            Installation.Result run = installed.command("run", "p.yaml", "-v", "--report", "report.json");

            assertThat(run.status()).as(run.err()).isEqualTo(2);
            assertThat(run.err() + installed.read("report.json"))
                    .contains(fault.getValue())
                    .doesNotContain("Sesame");
        }
    }

    /** The broker drops a client that comes to this port without TLS, so nothing answers there. */
    @Test
    void anAddressThatDoesNotAnswerIsNamedAndNotWaitedFor() throws Exception {
        String pipeline =
                "stages: [{type: kafka-source, brokers: '%s', topic: a}, {type: file-target, path: out.jsonl}]";

        assertThat(installed
                        .run(pipeline.formatted(broker.secureAddress()))
                        .expect(1)
                        .err())
                .contains(broker.secureAddress() + " does not answer")
                .doesNotContain("trying again", "may not inspect");
    }

    private static String secured(
            String type, String topic, String mechanism, String user, String password, String more) {
        StringBuilder properties = new StringBuilder();
        broker.tlsProperties().forEach((name, value) -> properties.append("%s: '%s', ".formatted(name, value)));
        String module = "org.apache.kafka.common.security."
                + (mechanism.equals("PLAIN") ? "plain.Plain" : "scram.Scram") + "LoginModule";
        String jaas = "%s required username=\"%s\" password=%s;".formatted(module, user, password);
        return "{type: %s, brokers: '%s', topic: %s, format: text, properties: {%s sasl.mechanism: %s, sasl.jaas.config: '%s', %s}}"
                .formatted(type, broker.secureAddress(), topic, properties, mechanism, jaas, more);
    }
}
