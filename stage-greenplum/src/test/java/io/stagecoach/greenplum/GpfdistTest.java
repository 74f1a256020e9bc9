package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.jdbc.GivenRows;
import io.stagecoach.jdbc.OnDatabase;
import io.stagecoach.jdbc.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is gpfdist's own, on a real cluster. */
class GpfdistTest extends OnDatabase {
    private static final String SECRET = "[0-9a-f]{32}";
    private static final String PADDING = "x".repeat(1000);

    @Override
    protected TestDatabase newDatabase() {
        return Greenplums.loadedByGpfdist();
    }

    @AfterEach
    void noExternalTableIsLeft() {
        assertThat(db.rows("SELECT relname FROM pg_class WHERE relname LIKE 'stagecoach%feed' UNION ALL"
                        + " SELECT relname FROM gp_dist_random('pg_class') WHERE relname LIKE 'stagecoach%feed'"))
                .isEmpty();
    }

    /** Batches of 1,000 rows and a megabyte each. */
    private static Map<String, Object> megabytes(int count) {
        return GivenRows.of(number -> number == count
                ? null
                : GivenRows.batch(
                        "id,s",
                        IntStream.range(1000 * number, 1000 * number + 1000)
                                .boxed()
                                .flatMap(id -> Stream.of(id, PADDING))
                                .toArray()));
    }

    private String create(String columns) {
        String table = "t" + UUID.randomUUID().toString().substring(0, 8);
        db.execute("CREATE TABLE " + table + " (" + columns + ")");
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert"})
    void everySegmentFetchesRowsUnderANewPathForEachStatement(String operation) throws IOException {
        String table = create("id int PRIMARY KEY, s text");
        settings.put("commitEvery", "1ms");
        try (Relay relay = new Relay(Long.MAX_VALUE, Relay.Cut.CLOSE)) {
            Map<String, Object> source = GivenRows.of(number -> {
                if (number == 1) {
                    return GivenRows.batch("id", 2);
                }
                return number == 0 ? GivenRows.batch("id,s", 1, "a") : null;
            });
            succeed(source, with(db.target(table, "operation", operation), relay.options()));
            int segments = db.rows("SELECT 1 FROM gp_dist_random('gp_id')").size();
            assertThat(relay.paths).hasSize(2 * segments).allMatch(path -> path.matches("/" + SECRET));
            assertThat(relay.paths.stream().distinct()).hasSize(2);
        }
        assertThat(db.rows("SELECT * FROM " + table)).containsExactlyInAnyOrder("1|a", "2|null");
    }

    @ParameterizedTest
    @EnumSource
    void streamThatIsCutIsAnOutageAndLoadsNoPart(Relay.Cut cut) throws IOException {
        String table = create("id int, s text");
        try (Relay relay = new Relay(3_000_500, cut)) {
            succeed(megabytes(40), with(db.target(table), relay.options()));
            assertThat(relay.hasCut()).isTrue();
        }
        assertThat(db.rows("SELECT count(*), count(DISTINCT id), min(length(s)) FROM " + table))
                .containsExactly("40000|40000|1000");
    }

    @Test
    void streamThatIsCutInItsLastRowFailsARunThatMayNotRetry() throws IOException {
        String table = create("id int, s text");
        settings.put("retryFor", "0s");
        try (Relay relay = new Relay(900, Relay.Cut.CLOSE)) {
            assertThat(fail(given("id,s", 1, PADDING), with(db.target(table), relay.options())))
                    .contains("gpfdist")
                    .doesNotContain(relay.paths.get(0).substring(1));
        }
        assertThat(db.rows("SELECT * FROM " + table)).isEmpty();
    }

    @Test
    void addressThatTheSegmentsCannotReachEndsTheRunAtOnce() throws IOException {
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(Greenplums.HOST, 0));
            String address = Greenplums.HOST + ":" + deaf.getLocalPort();
            assertThat(fail(given("id", 1), db.target(create("id int"), "advertise", address)))
                    .contains("segments can't fetch rows from " + address, "`advertise`", "Connection refused")
                    .doesNotContainPattern(SECRET);
        }
    }

    @Test
    void portThatIsTakenIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName(Greenplums.HOST))) {
            String address = Greenplums.HOST + ":" + taken.getLocalPort();
            assertThat(fail(given("id", 1), db.target(create("id int"), "listen", address)))
                    .contains("can't listen on " + address);
        }
    }

    @Test
    void checkingNamesAnAddressThatWillNotDo() {
        String table = create("id int");
        assertThat(problem(given("id", 1), db.target(table, "listen", "0.0.0.0:8080")))
                .contains("every address", "`advertise`");
        assertThat(problem(given("id", 1), db.target(table, "advertise", "a') --")))
                .contains("is not an address");
    }

    @Test
    void roleThatMayNotMakeExternalTablesIsToldWhatToAskFor() {
        String table = create("id int");
        String role = "plain_" + table;
        db.execute("CREATE USER " + role + " PASSWORD 'secret-word'", "GRANT INSERT ON " + table + " TO " + role);
        try {
            Map<String, Object> target = db.target(table, "user", role, "password", "secret-word");
            String problem = problem(given("id", 1), target);
            assertThat(problem).contains("may not make the temporary external tables");
            db.execute(problem.substring(problem.indexOf("ALTER ROLE")));
            succeed(given("id", 1), target);
        } finally {
            db.execute("DROP TABLE " + table, "DROP USER " + role);
        }
    }

    @Test
    void rowsMayBeEmptyOrFarLongerThanABlock() {
        String table = create("s text");
        String lengthy = "a\\\t\n\r.é".repeat(3_000_000);
        succeed(given("s", "", "\\.", lengthy, "\\N", ""), db.target(table));
        assertThat(db.rows("SELECT s FROM " + table + " WHERE length(s) < 9"))
                .containsExactlyInAnyOrder("", "", "\\.", "\\N");
        assertThat(db.rows("SELECT count(*) FROM " + table + " WHERE s = repeat(E'a\\\\\\t\\n\\r.é', 3000000)"))
                .containsExactly("1");
    }

    @Test
    void seededFloatsArriveBitForBit() {
        Random random = new Random(9);
        List<Object> values = new ArrayList<>(List.of(0, Double.MIN_VALUE, Float.MIN_VALUE, 1, -0.0, 7.038531e-26f));
        for (int id = 2; id < 5000; id++) {
            values.addAll(
                    List.of(id, Double.longBitsToDouble(random.nextLong()), Float.intBitsToFloat(random.nextInt())));
        }
        Batch sent = GivenRows.batch("id,d,f", values.toArray());
        String table = create("id int, d float8, f float4");
        succeed(GivenRows.of(sent), db.target(table));
        assertThat(read(db.source("table", table)))
                .hasSize(sent.size())
                .allSatisfy(row -> assertThat(row.toString())
                        .isEqualTo(sent.row((int) row.getLong("id")).toString()));
    }

    @Test
    void valueThatTheServerCannotReadLateInALongLoadIsReportedByItsNumber() {
        db.execute("CREATE TYPE size AS ENUM ('small')");
        String table = create("id int, size size, s text");
        Map<String, Object> source = GivenRows.of(number -> number == 40
                ? null
                : GivenRows.batch(
                        "size,s",
                        IntStream.range(1000 * number, 1000 * number + 1000)
                                .boxed()
                                .flatMap(id -> Stream.of(id == 35_678 ? "huge" : "small", PADDING))
                                .toArray()));
        assertThat(fail(source, db.target(table)))
                .contains("row 35679 of in", "huge")
                .doesNotContainPattern(SECRET);
    }

    @Test
    void sequenceNumbersRowsInTheirOrder() {
        String table = create("id int, s text, n serial");
        succeed(megabytes(3), db.target(table));
        assertThat(db.rows("SELECT count(*) FROM " + table + " WHERE n = id + 1"))
                .containsExactly("3000");
    }
}
