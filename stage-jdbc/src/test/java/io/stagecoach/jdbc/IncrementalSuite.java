package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.api.Operation;
import io.stagecoach.api.Row;
import io.stagecoach.runtime.engine.OffsetChange;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.StartedRun;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Incremental reads, on every database. */
public abstract class IncrementalSuite extends ReadingSuite {
    /** The rows of the last poll. */
    protected final List<Row> polled = new CopyOnWriteArrayList<>();

    protected String timestamp() {
        return "timestamp(6)";
    }

    protected boolean hasConcurrentWriters() {
        return true;
    }

    protected boolean hasDateTypes() {
        return true;
    }

    /** Each call is one run of the same pipeline, and returns the ids that it delivered. */
    protected Supplier<List<String>> polls(Map<String, Object> source) {
        Map<String, Object> target = SeenRows.by(batch -> polled.addAll(
                IntStream.range(0, batch.size()).mapToObj(batch::row).toList()));
        return () -> {
            polled.clear();
            succeed(source, target);
            return polled.stream().map(row -> row.getString("id")).toList();
        };
    }

    protected Map<String, Object> along(String column, String table, Object... options) {
        return with(db.source("table", table, "incremental", List.of(column)), options);
    }

    protected void createStamped(String table, String key) {
        db.execute("CREATE TABLE " + table + " (id BIGINT NOT NULL " + key + ", t " + timestamp() + ", v int)");
    }

    /** A connection whose transaction has run the statement and is still open. */
    protected Connection uncommitted(String statement) throws SQLException {
        Connection connection = db.opener().open();
        connection.setAutoCommit(false);
        try (Statement open = connection.createStatement()) {
            open.execute(statement);
        }
        return connection;
    }

    @Test
    void rowsThatTieAtABatchsEdgeSurviveARestart() {
        createStamped("tied", "PRIMARY KEY");
        insert("tied", 60, row -> row + ", '2024-01-01 10:00:00', 0");
        assertThat(readAcrossAStop(along("t", "tied"), "id")).hasSize(60).doesNotHaveDuplicates();
    }

    @Test
    void keylessRowsThatTieSurviveARestart() {
        createStamped("tied_keyless", "");
        insert("tied_keyless", 60, row -> row + ", '2024-01-01 10:00:" + (10 + row / 3) + "', 0");
        assertThat(readAcrossAStop(along("t", "tied_keyless"), "id"))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @Test
    void keyThatCommitsLateComesOnceAsAnInsert() throws SQLException {
        assumeTrue(hasConcurrentWriters());
        createStamped("late", "PRIMARY KEY");
        Supplier<List<String>> poll = polls(along("id", "late"));
        try (Connection slow = uncommitted("INSERT INTO late VALUES (10, NULL, 0)")) {
            db.execute("INSERT INTO late VALUES (11, NULL, 0)");
            assertThat(poll.get()).containsExactly("11");
            slow.commit();
        }
        assertThat(poll.get()).containsExactly("10");
        assertThat(polled.get(0).operation()).isEqualTo(Operation.INSERT);
        db.execute("UPDATE late SET v = 1");
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void rowsWithANullCursorComeOnce() {
        createStamped("blank", "PRIMARY KEY");
        db.execute("INSERT INTO blank VALUES (1, '2024-01-01 00:00:00', 0)");
        Supplier<List<String>> poll = polls(along("t", "blank"));
        assertThat(poll.get()).containsExactly("1");
        db.execute("INSERT INTO blank VALUES (2, NULL, 0)");
        assertThat(poll.get()).containsExactly("2");
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void aRowDatedAheadHidesNoneThatComeAfterIt() {
        assumeTrue(hasDateTypes());
        createStamped("ahead", "PRIMARY KEY");
        insert("ahead", 2000, row -> (row + 10) + ", '2024-01-01 10:00:00', 0");
        db.execute("INSERT INTO ahead VALUES (1, '2999-01-01 00:00:00', 0)");
        Supplier<List<String>> poll = polls(along("t", "ahead", "window", "1ms"));
        assertThat(poll.get()).hasSize(2001);
        for (int id = 2; id < 5; id++) {
            assertThat(poll.get()).isEmpty();
            db.execute("INSERT INTO ahead VALUES (%d, '2024-01-0%1$d 10:00:00', 0)".formatted(id));
            assertThat(poll.get()).containsExactly(String.valueOf(id));
        }
    }

    @Test
    void aRowAheadByLessThanZonesDifferHidesNoneEither() {
        assumeTrue(hasDateTypes());
        LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
        IntFunction<String> inMinutes = minutes -> now.plusMinutes(minutes)
                .format(DateTimeFormatter.ofPattern(", ''yyyy-MM-dd HH:mm:ss'', 0", Locale.ROOT));
        createStamped("early", "PRIMARY KEY");
        insert("early", 2000, row -> (row + 10) + inMinutes.apply(-60));
        db.execute("INSERT INTO early VALUES (1" + inMinutes.apply(180) + ")");
        Supplier<List<String>> poll = polls(along("t", "early", "window", "1ms"));
        assertThat(poll.get()).hasSize(2001);
        for (int id = 2; id < 5; id++) {
            assertThat(poll.get()).isEmpty();
            db.execute(
                    "INSERT INTO early VALUES (" + id + inMinutes.apply(id) + ")",
                    "INSERT INTO early VALUES (" + -id + inMinutes.apply(180 + id) + ")");
            assertThat(poll.get()).containsExactlyInAnyOrder("" + id, "" + -id);
        }
    }

    @Test
    void tomorrowsRowHidesNoneOfTodays() {
        assumeTrue(hasDateTypes());
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        db.execute(
                "CREATE TABLE morrow (id BIGINT NOT NULL PRIMARY KEY, d date)",
                "INSERT INTO morrow VALUES (1, '" + today + "')");
        Supplier<List<String>> poll = polls(along("d", "morrow", "window", "1ms"));
        assertThat(poll.get()).hasSize(1);
        db.execute("INSERT INTO morrow VALUES (2, '" + today.plusDays(1) + "')");
        assertThat(poll.get()).containsExactly("2");
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO morrow VALUES (3, '" + today + "')");
        assertThat(poll.get()).containsExactly("3");
    }

    @Test
    void daysDatedAheadHideNoneThatComeAfterThem() {
        assumeTrue(hasDateTypes());
        db.execute(
                "CREATE TABLE days (id BIGINT NOT NULL PRIMARY KEY, d date)",
                "INSERT INTO days VALUES (1, '2024-01-01'), (2, '2998-01-01'), (3, '2999-01-01')");
        Supplier<List<String>> poll = polls(along("d", "days", "window", "1ms"));
        assertThat(poll.get()).hasSize(3);
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO days VALUES (4, '2024-01-01'), (5, '2024-01-02')");
        assertThat(poll.get()).containsExactlyInAnyOrder("4", "5");
    }

    @Test
    void cursorKeepsItsMicroseconds() {
        createStamped("fine", "PRIMARY KEY");
        db.execute(
                "INSERT INTO fine VALUES (1, '2024-01-01 10:00:00.100000', 0), (2, '2024-01-01 10:00:05.700001', 0)");
        Supplier<List<String>> poll =
                polls(along("t", "fine", "initialOffset", "2024-01-01 10:00:00.100000", "window", "1ms"));
        assertThat(poll.get()).containsExactly("2");
        assertThat(poll.get()).isEmpty();
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO fine VALUES (3, '2024-01-01 10:00:05.700002', 0)");
        assertThat(poll.get()).containsExactly("3");
    }

    @Test
    void updatedRowComesAgainAsAnUpsertEvenWithinOneTick() {
        createStamped("edited", "PRIMARY KEY");
        insert("edited", 3, row -> row + ", '2024-01-01 10:00:00', 0");
        Supplier<List<String>> poll = polls(along("t", "edited"));
        assertThat(poll.get()).hasSize(3);
        db.execute("UPDATE edited SET v = 1 WHERE id = 0", "UPDATE edited SET t = '2024-01-01 10:00:01' WHERE id = 2");
        assertThat(poll.get()).containsExactlyInAnyOrder("0", "2");
        assertThat(polled).allMatch(row -> row.operation() == Operation.UPSERT);
    }

    @Test
    void keylessTableGivesEachOfItsEqualRowsOnce() {
        createStamped("heap", "");
        insert("heap", 2, row -> "1, '2024-01-01 10:00:00', 0");
        Supplier<List<String>> poll = polls(along("t", "heap"));
        assertThat(poll.get()).containsExactly("1", "1");
        db.execute("INSERT INTO heap VALUES (1, '2024-01-01 10:00:00', 0), (2, '2024-01-01 09:59:00', 0)");
        assertThat(poll.get()).containsExactlyInAnyOrder("1", "2");
        db.execute("UPDATE heap SET v = 1");
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void lateRowsAreFoundAmongMoreThanAnOffsetCanList() {
        createStamped("crowd", "");
        insert("crowd", 3000, row -> row + ", '2024-01-01 10:00:00." + (100_000 + row / 2) + "', 0");
        Supplier<List<String>> poll = polls(along("t", "crowd"));
        assertThat(poll.get()).hasSize(3000);
        db.execute("DELETE FROM crowd WHERE id >= 2900");
        insert("crowd", 200, row -> (5000 + row) + ", '2024-01-01 10:00:00." + (100_000 + row) + "', 0");
        assertThat(poll.get()).hasSize(200).allMatch(id -> Integer.parseInt(id) >= 5000);
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void tooManyLateRowsAreSentAgainWithAKeyAndStopTheRunWithout() {
        createStamped("flood", "");
        insert("flood", 1500, row -> row + ", '2024-01-01 10:00:00', 0");
        Map<String, Object> target = SeenRows.by(batch -> {});
        succeed(along("t", "flood"), target);
        insert("flood", 2500, row -> (5000 + row) + ", '2024-01-01 10:00:00', 0");
        assertThat(fail(along("t", "flood"), target)).contains("too many rows", "`keys`");
        assertThat(succeed(along("t", "flood", "keys", List.of("id")), target)
                        .stages()
                        .get("in")
                        .counts()
                        .read())
                .isEqualTo(4000);
    }

    @Test
    void rowsOfTheHighestDayKeepComingAfterTheWindow() {
        db.execute(
                "CREATE TABLE daily (id int, d date NOT NULL)",
                "INSERT INTO daily VALUES (1, '2024-01-01'), (2, '2024-01-02')");
        Supplier<List<String>> poll = polls(along("d", "daily", "window", "1ms"));
        assertThat(poll.get()).hasSize(2);
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO daily VALUES (3, '2024-01-02'), (4, '2024-01-03')");
        assertThat(poll.get()).containsExactlyInAnyOrder("3", "4");
    }

    @Test
    void severalColumnsMakeOneCursorForEachOfSeveralTables() {
        for (String table : List.of("duo_a", "duo_b")) {
            db.execute(
                    "CREATE TABLE " + table + " (y int NOT NULL, id int NOT NULL, PRIMARY KEY (y, id))",
                    "INSERT INTO " + table + " VALUES (1, 9), (2, 5)");
        }
        Supplier<List<String>> poll =
                polls(db.source("tables", List.of("duo_*"), "incremental", List.of("y", "id"), "window", "1ms"));
        assertThat(poll.get()).hasSize(4);
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO duo_a VALUES (2, 6)", "INSERT INTO duo_b VALUES (3, 1)");
        assertThat(poll.get()).containsExactlyInAnyOrder("6", "1");
    }

    @Test
    void offsetInAQueryIsAValueWhetherBareOrQuoted() {
        db.execute("CREATE TABLE named (id varchar(30) NOT NULL)", "INSERT INTO named VALUES ('a'' OR ''1''=''1')");
        for (String offset : List.of("${OFFSET}", "'${offset}'")) {
            settings.put("name", "named-" + UUID.randomUUID());
            db.execute("DELETE FROM named WHERE id > 'b'");
            Supplier<List<String>> poll = polls(db.source(
                    "query",
                    "SELECT id FROM named WHERE id > " + offset + " ORDER BY id",
                    "incremental",
                    List.of("id")));
            assertThat(poll.get()).containsExactly("a' OR '1'='1");
            db.execute("INSERT INTO named VALUES ('c')");
            assertThat(poll.get()).containsExactly("c");
        }
    }

    @Test
    void queryNeedsNoInitialOffsetAndKeepsEveryDigit() {
        createStamped("asked", "PRIMARY KEY");
        db.execute(
                "INSERT INTO asked VALUES (-3, '1960-01-01 00:00:00', 0), (9007199254740992, '2024-01-01 00:00:00', 0)");
        assertThat(polls(db.source("query", "SELECT * FROM asked WHERE t > '${OFFSET}'", "incremental", List.of("t")))
                        .get())
                .hasSize(2);
        settings.put("name", "asked-again");
        Supplier<List<String>> poll = polls(db.source(
                "query",
                "SELECT id, CURRENT_TIMESTAMP AS seen FROM asked WHERE id > ${OFFSET}",
                "incremental",
                List.of("id")));
        assertThat(poll.get()).hasSize(2);
        db.execute("INSERT INTO asked VALUES (9007199254740993, NULL, 0)");
        assertThat(poll.get()).containsExactly("9007199254740993");
    }

    @Test
    void readCarriesOnAfterACursorThatTheUserHasSet() {
        createStamped("moved_on", "PRIMARY KEY");
        insert("moved_on", 3, row -> row + ", NULL, 0");
        Map<?, ?>[] stages = {along("id", "moved_on"), SeenRows.by(batch -> batch.forEach(polled::add))};
        succeed(stages);
        Function<String, Report> set = value -> stagecoach
                .newRun(pipeline(stages))
                .setOffset(new OffsetChange(Optional.empty(), Optional.empty(), Optional.empty(), Map.of("id", value)))
                .report();
        assertThat(set.apply("soon").message()).contains("\"soon\" is no value");
        assertThat(set.apply("0").status()).isEqualTo(Report.Status.SUCCEEDED);
        polled.clear();
        succeed(stages);
        assertThat(polled.stream().map(row -> row.getString("id"))).containsExactly("1", "2");
    }

    @Test
    void mistakesInTheOptionsAreNamed() {
        createStamped("wrong", "");
        Map<String, Object> target = SeenRows.by(batch -> {});
        assertThat(problem(along("tt", "wrong"), target)).contains("has no column \"tt\"");
        assertThat(problem(along("id", "wrong", "initialOffset", "soon"), target))
                .contains("\"soon\" is no value");
        assertThat(problem(db.source("query", "SELECT * FROM wrong WHERE id > ${OFFSET}"), target))
                .contains("need `incremental`");
        assertThat(problem(
                        db.source("query", "SELECT * FROM wrong ORDER BY id LIMIT 5", "incremental", List.of("id")),
                        target))
                .contains("can't limit its rows");
    }

    @Test
    void followedReadTakesUpATableThatComesToMatch() throws InterruptedException {
        assumeTrue(hasConcurrentWriters());
        createStamped("month_2", "PRIMARY KEY");
        createStamped("pending", "PRIMARY KEY");
        db.execute(
                "CREATE TABLE months (id int)",
                "INSERT INTO month_2 (id) VALUES (20)",
                "INSERT INTO pending (id) VALUES (10)");
        StartedRun run = stagecoach
                .newRun(pipeline(
                        db.source("tables", List.of("month_*"), "columns", List.of("id"), "incremental", List.of("id")),
                        db.target("months", "before", "INSERT INTO months VALUES (0)")))
                .start(new RunOptions(true, "", RunOptions.Restart.AFRESH));
        try {
            db.await("SELECT max(id) FROM months", "20");
            db.execute("ALTER TABLE pending RENAME TO month_1");
            db.await("SELECT count(*) FROM months WHERE id = 10", "1");
            db.execute("INSERT INTO month_2 (id) VALUES (21)");
            db.await("SELECT max(id) FROM months", "21");
        } finally {
            run.cancel();
        }
        assertThat(run.await().stages().get("in").counts().read()).isEqualTo(3);
        assertThat(db.rows("SELECT id FROM months ORDER BY id")).containsExactly("0", "10", "20", "21");
    }

    @Test
    void followedReadDeliversEveryRowOnceWhileWritersCommitOutOfOrder() throws Exception {
        assumeTrue(hasConcurrentWriters());
        createStamped("raced_keyed", "PRIMARY KEY");
        createStamped("raced_heap", "");
        List<Row> seen = new CopyOnWriteArrayList<>();
        List<Row> events = new CopyOnWriteArrayList<>();
        Run run = stagecoach.newRun(pipeline(
                along("id", "raced_keyed", "id", "keyed"),
                db.source("tables", List.of("raced_*"), "incremental", List.of("t")),
                with(SeenRows.by(batch -> batch.forEach(seen::add)), "input", List.of("keyed", "in")),
                with(SeenRows.by(batch -> batch.forEach(events::add)), "id", "told", "input", "keyed.events")));
        CompletableFuture<Report> report = CompletableFuture.supplyAsync(
                () -> run.execute(new RunOptions(true, "", RunOptions.Restart.WHEN_SAFE)),
                task -> new Thread(task).start());
        int rows = writeOutOfOrder(new Random(3));
        while (!report.isDone()
                && (seen.size() < 3 * rows || events.stream().noneMatch(event -> event.getLong("rows") == rows))) {
            Thread.sleep(10);
        }
        run.stop();
        assertThat(report.get().status()).as(report.get().message()).isEqualTo(Report.Status.STOPPED);
        assertThat(seen.stream()
                        .collect(Collectors.groupingBy(row -> row.getLong("id"), Collectors.counting()))
                        .values())
                .hasSize(rows)
                .containsOnly(3L);
    }

    /** Several open transactions take rising ids and times, and commit or roll back in another order. */
    private int writeOutOfOrder(Random random) throws Exception {
        Connection[] writers = new Connection[4];
        int[] pending = new int[writers.length];
        int committed = 0;
        for (int id = 0; id < 150; id++) {
            int writer = random.nextInt(writers.length);
            if (writers[writer] == null) {
                writers[writer] = uncommitted("SELECT 1");
            }
            try (Statement statement = writers[writer].createStatement()) {
                String values = " VALUES (" + id + ", '2024-01-01 10:00:" + (10 + id / 4) + "', 0)";
                statement.execute("INSERT INTO raced_keyed" + values);
                statement.execute("INSERT INTO raced_heap" + values);
            }
            pending[writer]++;
            int fate = random.nextInt(12);
            if (fate == 0) {
                writers[writer].rollback();
            } else if (fate < 4) {
                writers[writer].commit();
                committed += pending[writer];
            }
            pending[writer] = fate < 4 ? 0 : pending[writer];
            Thread.sleep(random.nextInt(12));
        }
        for (Connection writer : writers) {
            writer.commit();
            writer.close();
        }
        return committed + IntStream.of(pending).sum();
    }
}
