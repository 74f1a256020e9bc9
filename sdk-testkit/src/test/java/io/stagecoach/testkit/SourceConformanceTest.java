package io.stagecoach.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.stagecoach.testkit.Sources.Flaw;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceConformanceTest {
    private static Supplier<StageTester> stage;
    private static Supplier<StageTester> broken;
    private static Supplier<StageTester> stalled;
    private static boolean knowsItsRows;

    @TempDir
    Path folder;

    static class Suite extends SourceConformance {
        @Override
        protected StageTester stage() {
            return stage.get();
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.ofNullable(broken.get());
        }

        @Override
        protected Optional<StageTester> stalledStage() {
            return Optional.ofNullable(stalled.get());
        }

        @Override
        protected Optional<List<? extends Map<String, ?>>> expectedRows() {
            return knowsItsRows
                    ? Optional.of(IntStream.range(0, Sources.ROWS)
                            .mapToObj(n -> Map.of("n", n))
                            .toList())
                    : Optional.empty();
        }

        @Override
        protected Duration patience() {
            return Verdicts.PATIENCE;
        }
    }

    @BeforeEach
    void declareNothing() {
        broken = () -> null;
        stalled = () -> null;
        knowsItsRows = false;
    }

    private static StageTester numbers(Flaw flaw) {
        return StageTester.of(Sources.Numbers.class).option("flaw", flaw);
    }

    private static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    }

    private static StageTester waiter(ServerSocket server, boolean cancels) {
        return StageTester.of(Sources.Waiter.class)
                .option("port", server.getLocalPort())
                .option("cancels", cancels);
    }

    @Test
    void aCorrectSourcePassesEveryRule() throws IOException {
        Path file = Files.createFile(folder.resolve("held"));
        try (ServerSocket server = silentServer()) {
            stage = () -> numbers(Flaw.NONE).option("incremental", true).option("file", file);
            broken = () -> numbers(Flaw.NONE).option("file", folder.resolve("missing"));
            stalled = () -> waiter(server, true);
            knowsItsRows = true;
            Verdicts.of(Suite.class).passedAllBut();
        }
    }

    @Test
    void rulesThatDoNotApplyAreSkippedWithTheirReasons() {
        stage = () -> numbers(Flaw.CANNOT_REPLAY);
        Verdicts.of(Suite.class)
                .skipped("resumesFromEveryOffset", "can't replay")
                .skipped("continuesWhereTheLastRunEnded", "not incremental")
                .skipped("splitsCoverTheDataOnce", "a gap only shows if you override expectedRows()")
                .skipped("givesTheExpectedRows", "Override expectedRows()")
                .skipped("failsWhenItCannotWork", "Override brokenStage()")
                .skipped("stopsWhenCancelledWhileWaiting", "Override stalledStage()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NEVER_SAYS_THE_END     | ends                          | at the offset 10 it went on returning with no rows | call out.noMoreData()
            COUNTS_FOR_EVER        | ends                          | more than 100,000 rows                             | call out.noMoreData()
            FLOODS_ONE_CALL        | honoursTheBatchSize           | asked for 1 row at the start, it added 100001      | Stop adding
            IGNORES_BATCH_SIZE     | honoursTheBatchSize           | asked for 1 row at the start, it added 5           | Stop adding
            IGNORES_OFFSET         | resumesFromEveryOffset        | from the offset 3, it gave rows that had been committed: {n=0} | start right after
            SKIPS_ON_RESUME        | resumesFromEveryOffset        | missing: {n=3}, {n=7}                              | start right after
            FORGETS_LAST_OFFSET    | continuesWhereTheLastRunEnded | a second run gave {n=7}                            | past the last row
            SPLITS_OVERLAP         | splitsCoverTheDataOnce        | both gave {n=9}                                    | without overlapping
            TEXT                   | keepsTheTypesOfValues         | even those of {n="0"}                              | getObject
            SWALLOWS               | swallowsNoException           | produce() swallowed the exception                  | Let it out
            LEAKS_THREAD           | leavesNoThread                | "prefetcher"                                       | close()
            HANGS_WHEN_INTERRUPTED | stopsWhenCancelled            | It is in produce():                                | override cancel()
            """)
    void aFlawBreaksItsRule(Flaw flaw, String rule, String seen, String advice) {
        stage = () -> numbers(flaw).option("incremental", flaw == Flaw.FORGETS_LAST_OFFSET);
        Verdicts.of(Suite.class, rule).failed(rule, seen, advice);
    }

    @ParameterizedTest
    @ValueSource(strings = {"splitsCoverTheDataOnce", "givesTheExpectedRows"})
    void aGapShowsAgainstTheExpectedRows(String rule) {
        stage = () -> numbers(Flaw.SPLITS_LEAVE_GAP);
        knowsItsRows = true;
        Verdicts.of(Suite.class, rule).failed(rule, "missing: {n=10}");
    }

    @Test
    void aFileThatOnlyAFailureLeavesOpenIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("held")).toRealPath();
        stage = () -> numbers(Flaw.LEAKS_FILE_ON_FAILURE).option("file", file);
        String rule = "leavesNoConnectionOrFileOpen";
        Verdicts.of(Suite.class, rule).failed(rule, "a run that failed left 1 behind", "the file " + file);
    }

    @Test
    void aReadThatCancelDoesNotEndIsShownWhereItWaits() throws IOException {
        try (ServerSocket server = silentServer()) {
            stalled = () -> waiter(server, false);
            String rule = "stopsWhenCancelledWhileWaiting";
            Verdicts.of(Suite.class, rule).failed(rule, "Sources$Waiter.produce", "close the socket");
        }
    }

    @Test
    void anHttpClientOfTheJdkIsNoLeak() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write("hi".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            String url = "http://localhost:" + server.getAddress().getPort();
            stage = () -> StageTester.of(Sources.Page.class).option("url", url);
            Verdicts.of(PatientSuite.class, "leavesNoConnectionOrFileOpen").passedAllBut();
        } finally {
            server.stop(0);
        }
    }

    static class PatientSuite extends Suite {
        @Override
        protected Duration patience() {
            return Duration.ofSeconds(6);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTypicalFirstAttemptIsToldEachOfItsMistakes(boolean saysTheEnd) {
        try (Database database = Servers.postgres().newDatabase()) {
            Supplier<StageTester> attempt = () -> StageTester.of(FirstAttempt.class)
                    .option("url", database.url())
                    .option("user", database.user())
                    .option("password", database.password())
                    .option("saysTheEnd", saysTheEnd);
            stage = () -> attempt.get().option("query", "SELECT id, 'n' || id AS name FROM generate_series(1, 20) id");
            broken = () -> attempt.get().option("query", "SELECT * FROM missing");
            // Each rule's leaks are ended before the next, or the server would run out of connections.
            Map<String, String[]> told = Map.of(
                    "resumesFromEveryOffset", new String[] {"its query", "ignores its offset"},
                    "honoursTheBatchSize", new String[] {"asked for 1 row at the start, it added 20"},
                    "keepsTheTypesOfValues", new String[] {"every value is text, even those of {id=\"1\"}"},
                    "leavesNoConnectionOrFileOpen", new String[] {"a socket from port", "to port " + database.port()},
                    "swallowsNoException", new String[] {"produce() swallowed the exception"},
                    "failsWhenItCannotWork", new String[] {"it threw nothing", "PSQLException"});
            told.forEach((rule, explanation) -> {
                Verdicts.of(Suite.class, rule).failed(rule, explanation);
                database.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND pid <> pg_backend_pid()");
            });
        }
    }
}
