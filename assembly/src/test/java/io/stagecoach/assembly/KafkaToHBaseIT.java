package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.security.Grants;
import io.stagecoach.testhbase.HBase;
import io.stagecoach.testkafka.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The example {@code kafka-to-hbase}, and the HBase stages under the shipped policy. */
class KafkaToHBaseIT extends InstalledTestBase {
    private static final AtomicInteger TABLES = new AtomicInteger();
    private static HBase hbase;
    private static Broker broker;

    @BeforeAll
    static void startServers() throws IOException {
        hbase = HBase.shared();
        broker = Broker.secured();
    }

    @AfterAll
    static void stopBroker() {
        if (broker != null) {
            broker.close();
        }
    }

    private static String topicOf(String messages) throws IOException {
        String topic = broker.newTopic(1);
        broker.send(
                topic,
                Files.readAllLines(Installation.example("kafka-to-hbase/" + messages))
                        .toArray(String[]::new));
        return topic;
    }

    /** Runs one of the example's pipelines into a new table, and returns its cells. */
    private List<String> run(String pipeline, String topic) throws Exception {
        Files.copy(Installation.example("kafka-to-hbase/" + pipeline), installed.work.resolve(pipeline));
        String table = "readings" + TABLES.incrementAndGet();
        Installation.Result result = installed
                .command(
                        "run", pipeline,
                        "--report", "report.json",
                        "-p", "brokers=" + broker.address(),
                        "-p", "topic=" + topic,
                        "-p", "zookeeper=" + hbase.zookeeper(),
                        "-p", "table=" + table)
                .expect(0);
        assertThat(result.err()).doesNotContainIgnoringCase("warning");
        return hbase.cells(table);
    }

    @ParameterizedTest
    @MethodSource(JDKS)
    void readingsReachHBaseWithTheScriptsAndWithout(String jdk) throws Exception {
        installed.environment.put("JAVA_HOME", jdk);
        String objects = topicOf("objects.jsonl");
        for (String pipeline : List.of("objects-script.yaml", "objects.yaml")) {
            assertThat(run(pipeline, objects))
                    .as(pipeline)
                    .containsExactly(
                            "pump_1.flow_2021-05-19 11:27:46 info:status=good",
                            "pump_1.flow_2021-05-19 11:27:46 info:value=4.496",
                            "pump_1.flow_2021-05-19 11:27:47 info:status=0",
                            "pump_1.flow_2021-05-19 11:27:47 info:value=5",
                            "tank.level_2021-05-19 11:27:46 info:status=192",
                            "tank.level_2021-05-19 11:27:46 info:value=0.10");
        }
        assertThat(installed.read("rejects.jsonl")).hasLineCount(2).contains("TypeError", "key-missing");

        String arrays = topicOf("arrays.jsonl");
        for (String pipeline : List.of("arrays-script.yaml", "arrays.yaml")) {
            assertThat(run(pipeline, arrays))
                    .as(pipeline)
                    .containsExactly(
                            "pump_1.flow_2021-05-19 11:27:46 info:status=0",
                            "pump_1.flow_2021-05-19 11:27:46 info:value=0.48",
                            "tank.level_2021-05-19 11:27:46 info:status=192",
                            "tank.level_2021-05-19 11:27:46 info:value=7");
            assertThat(installed.read("report.json")).containsPattern("\"overwritten\" ?: ?1\\b");
        }

        Installation.Result read = installed.run("""
                stages:
                  - {type: hbase-source, zookeeper: '%s', table: readings%d, family: info, rowKey: [tagname, time],
                     columns: [value], types: {time: timestamp, value: decimal}}
                  - {type: file-target, path: '-', format: csv}
                """.formatted(hbase.zookeeper(), TABLES.get()));
        assertThat(read.expect(0).out().lines())
                .containsExactly(
                        "tagname,time,value",
                        "pump_1.flow,2021-05-19 11:27:46,0.48",
                        "tank.level,2021-05-19 11:27:46,7");
    }

    @TestFactory
    Stream<DynamicTest> theManualsExamplesOfKafkaAndHBaseRun() throws IOException {
        String table = Manual.page("hbase.md").replaceFirst("(?s).*?\n +table: (\\S+).*", "$1");
        return Stream.concat(
                new ExampleRuns(installed, broker).tests(ExampleRuns.Need.KAFKA_OR_HBASE),
                Stream.of(DynamicTest.dynamicTest(
                        "the row that hbase.md shows",
                        () -> assertThat(hbase.cells(ExampleWorld.withoutNamespace(table)))
                                .contains("pump_1.flow_2021-05-19 11:27:46 info:value=4.496"))));
    }

    @Test
    void aFollowedRunWaitsForARegionServerAndSurvivesBeingKilled() throws Exception {
        String topic = broker.newTopic(1);
        hbase.renew("followed", "cf");
        installed.write("p.yaml", """
                stages:
                  - {type: kafka-source, brokers: '%s', topic: %s}
                  - {type: set-operation, field: op}
                  - {type: hbase-target, zookeeper: '%s', table: followed, family: cf, rowKey: [id],
                     properties: {hbase.client.retries.number: 1}}
                """.formatted(broker.address(), topic, hbase.zookeeper()));
        broker.send(topic, change("insert", 1, "a"), change("insert", 2, "a"));
        Installation.Running run = installed.start("run", "p.yaml", "--follow");
        try {
            awaitCells(run, "1 cf:v=a", "2 cf:v=a");
            hbase.crashRegionServer();
            try {
                broker.send(topic, change("delete", 1, ""), change("delete", 2, ""), change("insert", 2, "b"));
                await(run, () -> Files.readString(run.err()).contains("can't serve followed"));
            } finally {
                hbase.startRegionServer();
            }
            awaitCells(run, "2 cf:v=b");
            assertThat(Files.readString(run.err())).doesNotContain("NoClassDefFoundError", "\tat ");
        } finally {
            run.process().destroyForcibly().waitFor();
        }
        broker.send(topic, change("insert", 1, "c"));
        installed.command("run", "p.yaml").expect(0);
        assertThat(hbase.cells("followed")).containsExactly("1 cf:v=c", "2 cf:v=b");

        hbase.renew("followed", "cf");
        assertThat(installed.command("run", "p.yaml").expect(1).err()).contains("followed", "--restart");
    }

    @Test
    void aServerThatThePolicyKeepsFromTheStageIsADenialAndNoOutage() throws Exception {
        installed.addToPolicy("""
                limit { permission java.net.SocketPermission "%s", "connect"; };
                """.formatted(hbase.zookeeper()));
        Installation.Result result = installed.run("""
                stages:
                  - {type: hbase-source, zookeeper: '%s', table: any}
                  - {type: file-target, path: '-', format: jsonl}
                """.formatted(hbase.zookeeper()));
        assertThat(result.status()).isNotZero();
        assertThat(result.err()).contains("may not connect to").doesNotContain("trying again");
    }

    @Test
    void theShippedPolicyLetsTheLibraryReachNoHostByItself() throws Exception {
        Grants grants = Stagecoach.builder().policyOf(installed.home).grantsFor(installed.home.resolve("libs/hbase"));

        assertThat(grants.policyLines().toString())
                .contains("PropertyPermission")
                .doesNotContain("SocketPermission");
    }

    private static String change(String operation, int id, String value) {
        return "{\"op\": \"%s\", \"id\": %d, \"v\": \"%s\"}".formatted(operation, id, value);
    }

    private static void awaitCells(Installation.Running run, String... cells) throws Exception {
        await(run, () -> hbase.cells("followed").equals(List.of(cells)));
    }

    private static void await(Installation.Running run, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(run.process().isAlive()).as(Files.readString(run.err())).isTrue();
            Thread.sleep(50);
        }
    }
}
