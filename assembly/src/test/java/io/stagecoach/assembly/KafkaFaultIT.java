package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.testkafka.Broker;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real process loads a topic into a table without a key and into a second topic while faults strike, and no row is
 * lost or repeated. The properties {@code faults} and {@code faults.seed} are as in {@link FaultSuite}.
 */
class KafkaFaultIT extends InstalledTestBase {
    private static final int FAULTS = Integer.getInteger("faults", 5);
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int PARTITIONS = 3;
    private static final int MESSAGES_A_FAULT = 3000;
    private static final int UNREADABLE_EVERY = 97;
    private static final int ARRAY_EVERY = 5;

    private static Broker broker;

    private final Random random = new Random(SEED);
    private final List<String> expected = new ArrayList<>();
    private final String topic = broker.newTopic(PARTITIONS);
    private final String mirror = broker.newTopic(2);
    private Installation.Running run;
    private int sent;

    private enum Strike {
        KILL,
        /** With a COMMIT that the database never gets. */
        KILL_BEFORE_COMMIT,
        /** When the database has committed, and neither the group nor a later target has heard of it. */
        KILL_AFTER_COMMIT,
        BROKER_RESTART,
        /** kill -9 of the broker, which stays away until the run has given up on its clients. */
        BROKER_CRASH
    }

    @BeforeAll
    static void start() {
        broker = Broker.start();
    }

    @AfterAll
    static void stop() {
        broker.close();
    }

    /** The first target's commit decides. The table as the first gets two faults in three. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyMessageArrivesOnce(boolean tableFirst) throws Exception {
        try (Database database = Servers.postgres().newDatabase();
                FaultyNetwork network = new FaultyNetwork(database.host(), database.port(), Wire.Postgres::new)) {
            database.execute("create table loaded (mark text, part int, place bigint)");
            writePipeline(database, network, tableFirst);
            Map<Strike, Integer> hits = new EnumMap<>(Strike.class);
            List<Strike> deck = new ArrayList<>();
            try {
                for (int left = tableFirst ? FAULTS - FAULTS / 3 : FAULTS / 3; left > 0; left--) {
                    if (deck.isEmpty()) {
                        deck.addAll(List.of(Strike.values()));
                        Collections.shuffle(deck, random);
                    }
                    Strike strike = deck.remove(tableFirst ? 0 : deck.size() - 1);
                    strike(strike, network);
                    hits.merge(strike, 1, Integer::sum);
                    requireGroupNotAhead(database);
                }
                if (run != null) {
                    run.await(() -> count(database) >= expected.size());
                }
            } finally {
                kill();
            }
            send();
            installed.command("run", "p.yaml").expect(0);

            System.out.printf("KafkaFaultIT, seed %d, %d rows: %s%n", SEED, expected.size(), hits);
            requireEveryRowOnce(database);
        }
    }

    private void writePipeline(Database database, FaultyNetwork network, boolean tableFirst) throws Exception {
        installed.environment.put(
                "STAGECOACH_CACHE",
                Path.of("target/class-archives").toAbsolutePath().toString());
        installed.install("pace", installed.compile("Pace", FaultLoad.PACE));
        String table = "{type: jdbc-target, input: pace, url: '%s', user: '%s', password: '%s', table: loaded}"
                .formatted(
                        new PostgresFaultIT().url(network.address(), database), database.user(), database.password());
        String copy = "{type: kafka-target, input: pace, brokers: '%s', topic: %s}".formatted(broker.address(), mirror);
        installed.write(
                "p.yaml", """
                batchSize: 100
                commitEvery: 100ms
                stages:
                  - {id: in, type: kafka-source, brokers: '%s', topic: %s, group: %2$s, splitArrays: true,
                     addFields: {partition: part, offset: place}}
                  - {id: pace, type: pace}
                  - %s
                  - %s
                  - {type: file-target, input: in.errors, path: errors.jsonl}
                """.formatted(broker.address(), topic, tableFirst ? table : copy, tableFirst ? copy : table));
    }

    /** Every fault strikes while rows are on their way. */
    private void strike(Strike strike, FaultyNetwork network) throws Exception {
        boolean atCommit = strike == Strike.KILL_BEFORE_COMMIT || strike == Strike.KILL_AFTER_COMMIT;
        CompletableFuture<FaultyNetwork.HeldCommit> held = atCommit ? network.holdCommit(0) : null;
        long before = network.rows.get();
        send();
        if (run == null) {
            run = installed.start("run", "p.yaml", "--follow");
        }
        run.await(() -> atCommit ? held.isDone() : network.rows.get() > before);
        Thread.sleep(random.nextInt(200));
        switch (strike) {
            case KILL -> kill();
            case KILL_BEFORE_COMMIT -> {
                kill();
                held.get().lose();
            }
            case KILL_AFTER_COMMIT -> {
                kill();
                held.get().deliver();
            }
            case BROKER_RESTART -> {
                broker.stop(false);
                broker.resume();
            }
            case BROKER_CRASH -> {
                long said = retries();
                broker.stop(true);
                run.await(() -> retries() > said);
                broker.resume();
            }
        }
    }

    private long retries() {
        try {
            return Files.readAllLines(run.err()).stream()
                    .filter(line -> line.contains("trying again"))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void kill() {
        if (run != null) {
            run.process().destroyForcibly().onExit().join();
            run = null;
        }
    }

    private void send() {
        broker.send(
                IntStream.range(sent, sent + MESSAGES_A_FAULT)
                        .mapToObj(number -> Broker.message(topic, number % PARTITIONS, null, text(number))),
                Map.of());
        sent += MESSAGES_A_FAULT;
    }

    private String text(int number) {
        if (number % UNREADABLE_EVERY == 0) {
            return "{" + number;
        }
        List<String> marks = IntStream.range(0, number % ARRAY_EVERY == 0 ? 3 : 1)
                .mapToObj(part -> "good-" + number + part + ";")
                .toList();
        expected.addAll(marks);
        List<String> objects =
                marks.stream().map(mark -> "{\"mark\": \"" + mark + "\"}").toList();
        return objects.size() == 1 ? objects.get(0) : objects.toString();
    }

    private static long count(Database database) {
        return Long.parseLong(database.value("select count(*) from loaded"));
    }

    /** The group may be past one unreadable message that follows the table's last row. */
    private void requireGroupNotAhead(Database database) {
        broker.offsetsOf(topic)
                .forEach((partition, offset) -> assertThat(offset)
                        .isLessThanOrEqualTo(Long.parseLong(database.value(
                                "select coalesce(max(place), -1) + 2 from loaded where part = " + partition))));
    }

    private void requireEveryRowOnce(Database database) throws Exception {
        Collections.sort(expected);
        assertThat(database.rows("select mark from loaded").stream()
                        .map(row -> row.get(0))
                        .sorted()
                        .toList())
                .isEqualTo(expected);
        assertThat(broker.read(mirror).stream()
                        .map(it -> Json.read(it.value()).text("mark"))
                        .sorted()
                        .toList())
                .isEqualTo(expected);
        assertThat(installed
                        .read("errors.jsonl")
                        .lines()
                        .map(line -> Json.read(line.getBytes(UTF_8)).text("text")))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, sent)
                        .filter(number -> number % UNREADABLE_EVERY == 0)
                        .mapToObj(number -> "{" + number)
                        .toList());
        assertThat(broker.offsetsOf(topic).values()).hasSize(PARTITIONS).containsOnly((long) sent / PARTITIONS);
    }
}
