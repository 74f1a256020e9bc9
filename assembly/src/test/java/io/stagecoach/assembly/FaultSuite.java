package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Real processes load a real server while faults strike, and no row is lost or repeated.
 *
 * <p>The property {@code faults} is the number that PostgreSQL and MySQL get together. {@code faults.seed} decides the
 * rows, the order of the faults and their delays; the threads' own timing still differs from run to run.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FaultSuite {
    private static final int FAULTS = Integer.getInteger("faults", 32) / 2;
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int MAX_LOADS_WITHOUT_A_HIT = 10;

    private final String role = "loader_" + UUID.randomUUID().toString().substring(0, 8);
    private final String password = UUID.randomUUID().toString();
    private final Map<Scenario, Deque<Fault>> plan = new EnumMap<>(Scenario.class);
    private final Map<Fault, Integer> hits = new EnumMap<>(Fault.class);
    private final Path log = Path.of("target", getClass().getSimpleName() + ".log");
    private Server server;
    private Installation installed;
    private int loads;
    private int questions;

    /** The server, which is closed at the end. */
    abstract Server server();

    abstract Set<Fault> faults();

    abstract Wire wire();

    /** The URL of the database behind the given address, without encryption. */
    abstract String url(String address, Database database);

    abstract String createRole(String name, String secret);

    abstract String dropRole(String name);

    /** Lets the role insert into the table, and do nothing else in the database. */
    abstract void confine(Database database, String name, String table);

    /** Further options for the target, each with a comma before it. */
    String targetOptions(FaultyNetwork network) throws Exception {
        return "";
    }

    /** Looks for what else a run must not leave behind. */
    void checkLeftovers(Database database) {}

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        server = server();
        Files.writeString(log, "");
        installed = new Installation(folder);
        installed.environment.put(
                "STAGECOACH_CACHE",
                Path.of("target/class-archives").toAbsolutePath().toString());
        installed.install("pace", installed.compile("Pace", FaultLoad.PACE));
        server.administer(createRole(role, password));
        deal();
    }

    /** Deals the faults from shuffled decks, so that each kind comes as often as any other. */
    private void deal() {
        Random random = new Random(SEED);
        List<Fault> deck = new ArrayList<>();
        Scenario[] scenarios = Scenario.values();
        for (int dealt = 0; dealt < FAULTS; dealt++) {
            Scenario scenario = scenarios[dealt % scenarios.length];
            Deque<Fault> hand = plan.computeIfAbsent(scenario, unused -> new ArrayDeque<>());
            if (deck.isEmpty()) {
                deck.addAll(faults());
                Collections.shuffle(deck, random);
            }
            // However few the faults, each scenario meets the one that its checkpoint is there for.
            hand.add(hand.isEmpty() ? Fault.LOST_REPLY : deck.remove(0));
        }
    }

    @AfterAll
    void stop() {
        if (server != null) {
            System.out.printf(
                    "%s, seed %d: %d faults hit %d loads, which asked about %d commits: %s%n",
                    getClass().getSimpleName(), SEED, sum(hits), loads, questions, hits);
            try (Server closing = server) {
                closing.administer(dropRole(role));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("EnumOrdinal")
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void noRowIsLostOrRepeated(Scenario scenario) throws Exception {
        Deque<Fault> hand = plan.getOrDefault(scenario, new ArrayDeque<>());
        Map<Fault, Integer> expected = new EnumMap<>(hits);
        hand.forEach(fault -> expected.merge(fault, 1, Integer::sum));
        @SuppressWarnings("EnumOrdinal") // Any number that tells scenarios apart will do.
        Random random = new Random(SEED * 31 + scenario.ordinal());

        try (Database database = server.newDatabase();
                FaultyNetwork network = new FaultyNetwork(database.host(), database.port(), this::wire)) {
            int fruitless = 0;
            do {
                int before = hand.size();
                load(scenario, database, network, hand, new Random(random.nextLong()));
                fruitless = hand.size() < before ? 0 : fruitless + 1;
            } while (!hand.isEmpty() && fruitless < MAX_LOADS_WITHOUT_A_HIT);
        }

        assertThat(hits).as("the faults that hit a run under way").isEqualTo(expected);
    }

    private void load(Scenario scenario, Database database, FaultyNetwork network, Deque<Fault> hand, Random random)
            throws Exception {
        FaultLoad load = new FaultLoad("load" + ++loads, scenario, installed, database, random);
        boolean confined = scenario == Scenario.ROLE_WITH_ONLY_ITS_TABLE;
        if (confined) {
            confine(database, role, load.name);
        }
        String pipeline = load.pipeline(
                "url: '%s', user: '%s', password: '%s'"
                        .formatted(
                                url(network.address(), database),
                                confined ? role : database.user(),
                                confined ? password : database.password()),
                targetOptions(network));
        Random moments = new Random(random.nextLong());
        for (int runs = scenario == Scenario.INCREMENTAL ? 2 : 1; runs > 0; runs--) {
            load.addInput();
            List<String> command = List.of("run", pipeline, "--run-id", "run" + runs, "--report", "report.json");
            // The first of two runs leaves faults for the second.
            int spared = runs == 1 ? 0 : hand.size() / 2;
            try (FaultyRun run = new FaultyRun(installed, server, network, load, moments, command)) {
                try {
                    strike(run, hand, spared);
                    check(load, run.finish());
                    checkLeftovers(database);
                    questions += run.questions();
                    Files.writeString(log, run.history(), StandardOpenOption.APPEND);
                } catch (Exception | AssertionError e) {
                    throw new AssertionError(
                            "%s, seed %d: %s%n%s".formatted(scenario, SEED, e.getMessage(), run.history()), e);
                }
            }
        }
    }

    private void strike(FaultyRun run, Deque<Fault> hand, int spared) throws Exception {
        while (hand.size() > spared && !run.isFinished()) {
            if (run.strike(hand.element())) {
                hits.merge(hand.remove(), 1, Integer::sum);
            }
        }
    }

    private static void check(FaultLoad load, Json report) throws Exception {
        load.checkRows();
        // A process that is killed once its run is recorded as finished leaves nothing for the next to count.
        if (!report.has("message") || !report.text("message").contains("had already finished")) {
            load.checkCounts(report);
        }
    }

    private static int sum(Map<Fault, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
