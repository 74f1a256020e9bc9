package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.checkpoint.CheckpointRace;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.naming.TableFinder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** What the stages do on every database that is a server. */
public abstract class ServerSuite extends ContentionSuite {
    /** A query that takes ten minutes. */
    protected abstract String sleep();

    /** Counts the sessions that run {@link #sleep}. */
    protected abstract String countSleepers();

    /** Ends every other session of the database. */
    protected abstract void killSessions();

    /** Makes a role, with the password {@code secret-word}, that may only insert into the table. */
    protected abstract String roleThatOnlyInserts(String table);

    protected String longText() {
        return "text";
    }

    @Test
    void describesTypesNullabilityAndKey() {
        db.execute(
                "CREATE TABLE described (b int, a bigint, s varchar(7), d numeric(9,3) NOT NULL, PRIMARY KEY (a, b))");
        db.execute("INSERT INTO described VALUES (1, 2, 's', 3)");
        assertThat(read(db.source("table", "described")).get(0).batch().schema())
                .usingRecursiveComparison()
                .ignoringFields("fields.declaration")
                .isEqualTo(Schema.of(
                                new Field("b", Type.INTEGER, false),
                                new Field("a", Type.BIGINT, false),
                                new Field("s", Type.text(7), true),
                                new Field("d", Type.decimal(9, 3), false))
                        .withKey(List.of("a", "b")));
    }

    @Test
    void checkingRunsNoQueryAndNoStatement() {
        db.execute("CREATE TABLE untouched (n int)", "INSERT INTO untouched VALUES (1)");
        Map<String, Object> target = db.target("untouched", "before", "DROP TABLE untouched");
        assertThat(stagecoach
                        .check(pipeline(db.source("query", sleep()), target))
                        .problems())
                .isEmpty();
        assertThat(db.rows("SELECT n FROM untouched")).containsExactly("1");
    }

    @Test
    void valueInATypedLiteralIsEscaped() {
        parameters.put("day", "2024-02-29");
        assertThat(read(db.source("query", "SELECT DATE '${param:day}' AS d"), "d"))
                .containsExactly("2024-02-29");
    }

    @Test
    void errorRowsGoToATableThatLacksSomeErrorFields() {
        db.execute("CREATE TABLE strict_ (n int)", "CREATE TABLE rejects (n varchar(9), error_code varchar(20))");
        succeed(
                given("n", "1", "x"),
                db.target("strict_"),
                db.target("rejects", "id", "rejects", "input", "out.errors"));
        assertThat(db.rows("SELECT * FROM rejects")).containsExactly("x|bad-value");
    }

    @Test
    void resultLargerThanTheHeapIsStreamedInSmallBatches() {
        db.execute("CREATE TABLE many (id int)", "CREATE TABLE huge (s " + longText() + ")");
        succeed(GivenRows.of(counting(1, 220)), db.target("many"));
        AtomicInteger largest = new AtomicInteger();
        succeed(
                db.source("query", "SELECT repeat('x', 1000000 + id) AS s FROM many"),
                SeenRows.by(batch -> largest.accumulateAndGet(batch.size(), Math::max)));
        assertThat(largest.get()).isBetween(1, 2);
        succeed(db.source("query", "SELECT repeat('x', 1000000) AS s FROM many WHERE id < 5"), db.target("huge"));
        assertThat(db.rows("SELECT sum(length(s)) FROM huge")).containsExactly("5000000");
    }

    @Test
    void droppedConnectionsLoseAndRepeatNothing() {
        db.execute("CREATE TABLE flaky (id int)", "CREATE TABLE flaky_copy (id int, s " + longText() + ")");
        succeed(GivenRows.of(counting(1, 3000)), db.target("flaky"));
        AtomicInteger batches = new AtomicInteger();
        succeed(
                db.source("query", "SELECT id, repeat('x', 15000) AS s FROM flaky"),
                db.target("flaky_copy"),
                with(
                        SeenRows.by(batch -> {
                            if (batches.incrementAndGet() == 3) {
                                killSessions();
                            }
                        }),
                        "input",
                        "in"));
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM flaky_copy"))
                .containsExactly("3000|3000");
    }

    @Test
    void failureElsewhereCancelsTheRunningQuery() {
        breakWhileRunning(countSleepers(), db.source("query", sleep()), SeenRows.by(batch -> {}));
    }

    /** Fails a run once the query counts one statement of the stages, which must then end. */
    protected void breakWhileRunning(String count, Map<String, Object> source, Map<String, Object> target) {
        Map<String, Object> breaking = GivenRows.of(number -> {
            db.await(count, "1");
            throw new StageException("broken", "the other source broke");
        });
        settings.put("parallelism", 2);
        assertThat(fail(source, target, with(breaking, "id", "other"), with(SeenRows.by(batch -> {}), "id", "unseen")))
                .contains("the other source broke");
        db.await(count, "0");
    }

    @Test
    void tableResumesAlongItsKey() {
        db.execute("CREATE TABLE keyed (id int PRIMARY KEY)", "CREATE TABLE keyed_copy (id int)");
        succeed(GivenRows.of(counting(1, 3001)), db.target("keyed"));
        settings.putAll(Map.of("commitEvery", "20ms", "batchSize", 2));
        AtomicInteger failures = new AtomicInteger();
        Map<String, Object> breaking = SeenRows.by(batch -> {
            if (failures.get() == 0 && !db.rows("SELECT id FROM keyed_copy").isEmpty()) {
                failures.incrementAndGet();
                throw new StageException("broken", "the other target broke");
            }
        });
        Map<?, ?>[] stages = {db.source("table", "keyed"), db.target("keyed_copy"), with(breaking, "input", "in")};
        fail(stages);
        assertThat(db.rows("SELECT id FROM keyed_copy")).hasSizeBetween(1, 3000);
        succeed(stages);
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM keyed_copy"))
                .containsExactly("3001|3001");
    }

    /** Starts a load that commits as it goes and breaks after some commits. Run again, its source gives 40 rows. */
    private Map<String, Object> interruptedLoad(String table) {
        db.execute("CREATE TABLE " + table + " (id int)");
        settings.put("commitEvery", "1ms");
        AtomicInteger failures = new AtomicInteger();
        Map<String, Object> source = GivenRows.of(number -> {
            if (failures.get() == 0 && !db.rows("SELECT id FROM " + table).isEmpty()) {
                failures.incrementAndGet();
                throw new StageException("broken", "the source broke");
            }
            LockSupport.parkNanos(failures.get() == 0 ? 20_000_000 : 0);
            return counting(40, 1).apply(number);
        });
        fail(source, db.target(table));
        return source;
    }

    @Test
    void runResumesUnderAnotherSpellingOfItsUrl() {
        assumeTrue(db.url().contains("127.0.0.1"));
        Map<String, Object> source = interruptedLoad("respelled");
        succeed(source, db.target("respelled", "url", db.url().replace("127.0.0.1", "localhost")));
        assertThat(db.rows("SELECT count(*), count(DISTINCT id) FROM respelled"))
                .containsExactly("40|40");
    }

    @Test
    void runDoesNotResumeIntoATableThatWasEmptied() {
        Map<String, Object> source = interruptedLoad("emptied");
        db.execute("DELETE FROM emptied");
        assertThat(fail(source, db.target("emptied"))).contains("they are gone", "--restart");
        assertThat(db.rows("SELECT id FROM emptied")).isEmpty();
    }

    @Test
    void mendedErrorRowsLoadWithoutColumnsForTheirErrorFields() {
        db.execute("CREATE TABLE mended (id int)");
        succeed(
                given("id,error_stage,error_code,error_field,error_message", 1, "a", "b", "c", "d"),
                db.target("mended"));
        assertThat(fail(given("id,error_code", 2, "the user's own"), db.target("mended")))
                .contains("error_code");
        assertThat(db.rows("SELECT id FROM mended")).containsExactly("1");
    }

    @Test
    void deadServerIsOneMessageWithoutTheUrlsPassword() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = db.url().replaceFirst("//[^/]*/.*", "//127.0.0.1:" + silent.getLocalPort() + "/db");
            assertThat(problem(given("id", 1), db.target("t", "url", url + "?user=u&password=MARKER")))
                    .contains("can't connect to " + url)
                    .doesNotContain("MARKER");
        }
    }

    @Test
    void wrongPasswordIsOneMessage() {
        assumeTrue(!db.password().isEmpty());
        assertThat(problem(db.source("table", "t", "password", "MARKER"), SeenRows.by(batch -> {})))
                .contains("can't connect to", db.user())
                .doesNotContain("MARKER");
    }

    @Test
    void unknownUserIsOneMessageWithoutThePassword() {
        assertThat(problem(given("id", 1), db.target("t", "user", "nobody_", "password", "MARKER")))
                .contains("can't connect to", "nobody_")
                .doesNotContain("MARKER");
    }

    @Test
    void recoveryWaitsOutACommitThatIsUnderWay() throws Exception {
        try (Session late = db.session();
                Session next = db.session()) {
            db.execute("CREATE TABLE awaited (id int)");
            CheckpointRace.run(late, next, TableFinder.find(late, "awaited", "").name());
        }
    }

    @Test
    void roleWithRightsOnItsTableAloneLoadsAndResumes() {
        db.execute("CREATE TABLE insertable (id int)");
        String role = roleThatOnlyInserts("insertable");
        try {
            Map<String, Object> target = db.target("insertable", "user", role, "password", "secret-word");
            succeed(given("id", 1), target);
            db.execute("DELETE FROM insertable");
            resumeAfterFailure(target, "insertable");
        } finally {
            db.execute("REVOKE INSERT ON insertable FROM " + role, "DROP USER " + role);
        }
    }
}
