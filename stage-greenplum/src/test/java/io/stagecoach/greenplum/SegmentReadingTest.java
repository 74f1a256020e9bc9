package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.api.Row;
import io.stagecoach.jdbc.CommittedRows;
import io.stagecoach.jdbc.OnDatabase;
import io.stagecoach.jdbc.SeenRows;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.testservers.Servers;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading through parallel retrieve cursors, from segments that this machine can reach. */
class SegmentReadingTest extends OnDatabase {
    private static final String RETRIEVERS = "gp_stat_activity WHERE datname = current_database()"
            + " AND gp_segment_id >= 0 AND query LIKE 'RETRIEVE%'";

    private long fromSegments;

    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum()).with(Map.of("read", "segments"), Map.of());
    }

    @BeforeEach
    void makeRows(TestInfo test) {
        assumeFalse(
                Greenplums.isVersion6(db) && !test.getDisplayName().startsWith("version6"),
                "Greenplum 6 has no parallel retrieve cursors");
        db.execute(
                "DROP TABLE IF EXISTS numbers",
                "CREATE TABLE numbers AS SELECT id FROM generate_series(1, 30000) id DISTRIBUTED BY (id)");
        settings.put("parallelism", 4);
    }

    private List<Row> readAll(Object... options) {
        List<Row> rows = new ArrayList<>();
        Report report = succeed(db.source(options), CommittedRows.by(committed -> committed.forEach(rows::add)));
        fromSegments = report.stages().get("in").counters().getOrDefault("rows from segments", 0L);
        return rows;
    }

    private List<Long> ids(Object... options) {
        return readAll(options).stream().map(row -> row.getLong("id")).toList();
    }

    private static void assertEachOnce(List<Long> ids) {
        assertThat(ids.stream().sorted().toList())
                .isEqualTo(IntStream.rangeClosed(1, 30_000)
                        .mapToObj(id -> (long) id)
                        .toList());
    }

    private int room() {
        return db.rows("SELECT 1 FROM gp_dist_random('gp_id')").size() + 1;
    }

    @Test
    void version6IsReadBySegmentThroughItsCoordinator() {
        assumeTrue(Greenplums.isVersion6(db), "this is not Greenplum 6");
        assertThat(problem(db.source("table", "numbers"), SeenRows.by(batch -> {})))
                .contains("only on Greenplum 7");
        assertEachOnce(ids("table", "numbers", "read", "auto", "splits", 2));
        assertThat(fromSegments).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DISTRIBUTED BY (id)",
                "WITH (appendonly = true, orientation = column) DISTRIBUTED RANDOMLY",
                "DISTRIBUTED REPLICATED",
                "DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (40000) EVERY (10000))",
                "DISTRIBUTED RANDOMLY PARTITION BY RANGE (id) (START (0) END (40000) EVERY (10000))"
            })
    void everyKindOfTableComesOnceFromTheSegments(String kind) {
        db.execute(
                "DROP TABLE IF EXISTS kinds", "CREATE TABLE kinds (id int) " + kind, "INSERT INTO kinds TABLE numbers");
        assertEachOnce(ids("table", "kinds"));
        assertThat(fromSegments).isEqualTo(30_000);
    }

    @Test
    void byDefaultOnlyADividedTableComesFromTheSegments() {
        assertEachOnce(ids("table", "numbers", "read", "auto"));
        assertThat(fromSegments).isZero();
        assertEachOnce(ids("table", "numbers", "read", "auto", "splits", 2));
        assertThat(fromSegments).isEqualTo(30_000);
        assertEachOnce(ids("table", "numbers", "read", "coordinator", "splits", 2));
        assertThat(fromSegments).isZero();
    }

    @Test
    void queryThatMovesRowsComesFromAllSegmentsOrIfTheCapForbidsFromNone() {
        String query =
                "SELECT a.id, repeat('x', 200) AS s FROM numbers a JOIN numbers b ON a.id + 1 = b.id % 30000 + 2";
        assertEachOnce(ids("query", query, "maxConnections", room()));
        assertThat(fromSegments).isEqualTo(30_000);
        assertEachOnce(ids("query", query, "maxConnections", room() - 1));
        assertThat(fromSegments).isZero();
    }

    @Test
    void sortedQueryKeepsItsOrder() {
        assertThat(ids("query", "SELECT id FROM numbers ORDER BY id", "maxConnections", room()))
                .hasSize(30_000)
                .isSorted();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 / (29000 - id) AS n FROM numbers",
                "SELECT 1 / (29000 - id) AS n, count(*) FROM numbers GROUP BY 1"
            })
    void queryThatFailsOnASegmentFailsTheRunWithItsOwnReason(String query) {
        assertThat(fail(db.source("query", query, "maxConnections", room()), SeenRows.by(batch -> {})))
                .contains("division by zero");
    }

    @Test
    void valuesAreTheSameAsThroughTheCoordinator() {
        db.execute(
                "CREATE TABLE typed AS SELECT id, id / 7.0 AS n, id / 7::float8 AS d, id::real AS f, id % 2 = 0 AS b,"
                        + " 'é' || id AS s, NULLIF(id, 3)::text::bytea AS y, now() AS t, current_date AS day, ARRAY[now()] AS a,"
                        + " id * interval '1 hour' AS i, to_jsonb(id) AS j, md5('')::uuid AS u, id::money AS m,"
                        + " ARRAY[id / 7::float8] AS e FROM numbers WHERE id < 9");
        assertThat(readAll("table", "typed").stream().map(Row::toString))
                .containsExactlyInAnyOrderElementsOf(readAll("table", "typed", "read", "coordinator").stream()
                        .map(Row::toString)
                        .toList());
    }

    /** Runs the statement when the first rows have come, while one segment has yet to be read. */
    private List<Long> idsDespite(String statement) {
        db.execute("ALTER TABLE numbers ADD s text DEFAULT repeat('x', 2000)");
        AtomicBoolean acted = new AtomicBoolean();
        List<Long> ids = new ArrayList<>();
        succeed(
                db.source("table", "numbers", "maxConnections", 2, "rowsPerSecond", 15_000),
                CommittedRows.by(rows -> rows.forEach(row -> ids.add(row.getLong("id")))),
                with(
                        SeenRows.by(batch -> {
                            if (!acted.getAndSet(true)) {
                                db.execute(statement);
                            }
                        }),
                        "input",
                        "in"));
        return ids;
    }

    @Test
    void allSegmentsAreReadInOneSnapshot() {
        assertEachOnce(idsDespite("UPDATE numbers SET id = id + 1"));
    }

    @Test
    void readStartsAgainWhenASegmentsConnectionIsLost() {
        assertEachOnce(idsDespite("SELECT pg_terminate_backend(r.pid) FROM (SELECT gp_execution_segment() AS segment,"
                + " (pg_stat_get_activity(NULL)).* FROM gp_dist_random('gp_id')) r WHERE r.query LIKE 'RETRIEVE%'"
                + " AND r.datid = (SELECT oid FROM pg_database WHERE datname = current_database())"));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void connectionsToSegmentsCountTowardsTheCap(int cap) {
        String open = "SELECT (SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                + " AND application_name = 'stagecoach' AND gp_execution_segment() < 0 AND query NOT LIKE 'DECLARE%')"
                + " + (SELECT count(*) FROM " + RETRIEVERS + ")";
        db.await(open, "0");
        AtomicInteger most = new AtomicInteger();
        settings.put("batchSize", 1000);
        succeed(
                db.source("table", "numbers", "maxConnections", cap, "rowsPerSecond", 20_000),
                SeenRows.by(batch ->
                        most.accumulateAndGet(Integer.parseInt(db.rows(open).get(0)), Math::max)));
        assertThat(most).hasValueBetween(2, cap);
        db.await(open, "0");
    }

    @Test
    void segmentsThatCannotBeReachedLeaveTheCoordinatorUnlessTheyWereAskedFor() {
        String url = db.url() + (db.url().contains("?") ? "&" : "?") + "socketFactory=" + Firewall.class.getName()
                + "&socketFactoryArg="
                + URI.create(db.url().substring("jdbc:".length())).getPort();
        assertEachOnce(ids("table", "numbers", "url", url, "read", "auto", "splits", 2));
        assertThat(fromSegments).isZero();
        assertThat(fail(db.source("table", "numbers", "url", url), SeenRows.by(batch -> {})))
                .contains("can't connect to segment", "Leave `read` out");
    }

    @Test
    void plainRoleReadsTextOfADatabaseInAnotherEncoding() {
        String name = "latin_" + Long.toHexString(System.nanoTime());
        db.execute(
                "CREATE USER " + name + " PASSWORD 'secret-word'",
                "CREATE DATABASE " + name + " ENCODING 'LATIN1' LC_COLLATE 'C' LC_CTYPE 'C' TEMPLATE template0");
        try {
            String url = db.url().replaceFirst("/stagecoach_\\w+", "/" + name);
            succeed(
                    given("id,s", 1, "é"),
                    db.target("words", "url", url, "user", name, "password", "secret-word", "create", true));
            assertThat(readAll("table", "words", "url", url, "user", name, "password", "secret-word"))
                    .extracting(row -> row.getString("s"))
                    .containsExactly("é");
            assertThat(fromSegments).isOne();
            List<Object> found = new ArrayList<>();
            Map<String, Object> lookup = Map.of("type", "jdbc-lookup", "table", "words", "keys", "id", "fields", "s");
            succeed(
                    given("id", 1),
                    with(lookup, "url", url, "user", name, "password", "secret-word"),
                    SeenRows.by(batch -> found.add(batch.row(0).get("s"))));
            assertThat(found).containsExactly("é");
        } finally {
            db.execute("DROP DATABASE " + name, "DROP USER " + name);
        }
    }
}
