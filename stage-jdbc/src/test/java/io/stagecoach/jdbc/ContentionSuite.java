package io.stagecoach.jdbc;

import static io.stagecoach.api.Operation.DELETE;
import static io.stagecoach.api.Operation.INSERT;
import static io.stagecoach.api.Operation.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** Changes beside other sessions of a server. */
public abstract class ContentionSuite extends DatabaseSuite {
    @Test
    void lockWaitTimesOutAndNamesTheBlocker() throws SQLException {
        db.execute("CREATE TABLE held (id int PRIMARY KEY, n int)", "INSERT INTO held VALUES (1, 0)");
        settings.put("retryFor", "1ms");
        try (Connection holder = db.opener().open();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("UPDATE held SET n = 1");
            assertThat(fail(given("id,n", 1, 2), db.target("held", "operation", "update", "lockTimeout", "100ms")))
                    .contains("which is held by", " of " + holder.getMetaData().getUserName());
        }
    }

    @Test
    void readersSeeTheOldRowsUntilAReplaceCommits() {
        db.execute("CREATE TABLE watched (id int)", "INSERT INTO watched VALUES (-1)");
        List<List<String>> seen = new ArrayList<>();
        succeed(
                GivenRows.of(number -> {
                    seen.add(db.rows("SELECT id FROM watched"));
                    return counting(30, 10).apply(number);
                }),
                db.target("watched", "replace", true));
        assertThat(seen).containsOnly(List.of("-1"));
        assertThat(db.rows("SELECT count(*), min(id) FROM watched")).containsExactly("300|0");
    }

    @Test
    void twoRunsThatInsertAndThenUpdateBothCommit() {
        db.execute("CREATE TABLE contended (id int PRIMARY KEY, n int)", "INSERT INTO contended VALUES (1, 0), (2, 0)");
        CountDownLatch inserted = new CountDownLatch(2);
        List<CompletableFuture<Report>> runs = new ArrayList<>();
        for (int id : List.of(1, 2)) {
            List<Change> changes =
                    List.of(Change.of(INSERT, "id", 10 * id, "n", 0), Change.of(UPDATE, "id", id, "n", id));
            settings.put("name", "contender-" + id);
            Pipeline pipeline = pipeline(
                    GivenRows.of(number -> {
                        if (number == 1) {
                            meet(inserted);
                        }
                        return number == 2 ? null : Change.batch(List.of(changes.get(number)));
                    }),
                    db.target("contended"));
            runs.add(CompletableFuture.supplyAsync(() -> stagecoach.run(pipeline), work -> new Thread(work).start()));
        }
        assertThat(runs).allSatisfy(run -> assertThat(run.join().message()).isEmpty());
        assertThat(db.rows("SELECT * FROM contended ORDER BY id")).containsExactly("1|1", "2|2", "10|0", "20|0");
    }

    private static void meet(CountDownLatch others) {
        others.countDown();
        try {
            others.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void refusedDeleteIsInsertedIntoTheErrorsTable() {
        db.execute(
                "CREATE TABLE ledger_ (id int PRIMARY KEY)",
                "CREATE TABLE ledger_errors (id varchar(9) PRIMARY KEY, error_code varchar(20))");
        succeed(
                Change.source(Change.of(DELETE, "id", "one"), Change.of(INSERT, "id", "2")),
                db.target("ledger_"),
                db.target("ledger_errors", "id", "rejects", "input", "out.errors"));
        assertThat(db.rows("SELECT * FROM ledger_errors")).containsExactly("one|bad-value");
    }

    @Test
    void tableOfErrorRowsNeverTurnsAChangeIntoAnother() {
        db.execute(
                "CREATE TABLE shelved (id int PRIMARY KEY, n int, m int)",
                "INSERT INTO shelved VALUES (1, 1, 1)",
                "CREATE TABLE older_rejects (id varchar(9), n varchar(9), error_stage text, error_code text, error_field text,"
                        + " error_message text)");
        succeed(
                Change.source(Change.of(UPDATE, "id", "1", "n", "x"), Change.of(UPDATE, "id", "1", "m", "2")),
                db.target("shelved"),
                db.target("made_rejects", "id", "rejects", "input", "out.errors", "create", true));
        assertThat(db.rows("SELECT error_operation FROM made_rejects")).containsExactly("partial-update");
        assertThat(fail(db.source("table", "made_rejects"), db.target("shelved")))
                .contains("fill them in");

        succeed(
                Change.source(Change.of(DELETE, "id", "2x"), Change.of(UPDATE, "id", "1", "n", "3")),
                db.target("shelved"),
                db.target("older_rejects", "id", "rejects", "input", "out.errors"));
        db.execute("UPDATE older_rejects SET id = '2'");
        assertThat(fail(db.source("table", "older_rejects"), db.target("shelved")))
                .contains("needs insert, update, delete");
        assertThat(db.rows("SELECT * FROM shelved")).containsExactly("1|3|2");
    }

    @Test
    void halvesOfChangedKeysFindEachOtherInATableOfErrorRows() {
        db.execute(
                "CREATE TABLE paired (id int PRIMARY KEY, n int CHECK (n < 9), note varchar(9))",
                "INSERT INTO paired VALUES (1, 0, 'one'), (2, 0, 'two')",
                "CREATE TABLE halves (id int, n int, error_stage varchar(99), error_code varchar(99),"
                        + " error_field varchar(99), error_message varchar(999), error_operation varchar(99))");
        Map<String, Object> rejects = db.target("halves", "id", "rejects", "input", "out.errors");
        succeed(changingKeys(3, 0, -1, 9, 11, 9, -2, 9, 12, 9), db.target("paired"), rejects);
        db.execute("UPDATE halves SET n = 5");
        String halves = "SELECT * FROM halves";

        assertThat(fail(db.source("query", halves + " WHERE id < 12"), db.target("paired")))
                .contains("`delete-old-key:", "half of a changed key");
        succeed(db.source("query", halves + " ORDER BY id DESC"), db.target("paired"));

        assertThat(db.rows("SELECT * FROM paired ORDER BY id")).containsExactly("11|5|one", "12|5|two");
    }

    @Test
    void storedErrorRowsThatAreMendedDoWhatTheyWereMeantTo() {
        db.execute(
                "CREATE TABLE patient (id int PRIMARY KEY, n int)",
                "INSERT INTO patient VALUES (1, 0), (2, 0)",
                "CREATE TABLE ward (id varchar(9), n varchar(9), error_stage text, error_code text, error_field text,"
                        + " error_message text, error_operation text)");
        succeed(
                Change.source(
                        Change.of(DELETE, "id", "1x"),
                        Change.of(UPDATE, "id", "2x", "n", "5"),
                        Change.of(INSERT, "id", "3x"),
                        Change.of(INSERT, "id", "4")),
                db.target("patient"),
                db.target("ward", "id", "rejects", "input", "out.errors"));
        db.execute("UPDATE ward SET id = replace(id, 'x', '')");
        succeed(db.source("table", "ward"), db.target("patient"));
        assertThat(db.rows("SELECT * FROM patient ORDER BY id")).containsExactly("2|5", "3|null", "4|null");
        String errorFields = "id,error_stage,error_code,error_field,error_message";
        assertThat(fail(given(errorFields, 2, "a", "b", "c", "{\"error_operation\":\"delete\"}"), db.target("patient")))
                .contains("needs insert, update, delete or upsert");
        db.execute("INSERT INTO patient VALUES (1, 0)");
        succeed(db.source("table", "ward"), db.target("patient", "operation", "upsert"));
        assertThat(fail(given(errorFields, 9, "a", "b", "c", "d"), db.target("patient", "replace", true)))
                .contains("without `replace`");
        assertThat(db.rows("SELECT id FROM patient ORDER BY id")).containsExactly("2", "3", "4");
    }

    @Test
    void changesThatCommitAsTheyGoUseTheirStagingAgain() {
        db.execute("CREATE TABLE ticking (id int PRIMARY KEY, n int)");
        settings.put("commitEvery", "1ms");
        succeed(
                GivenRows.of(number -> {
                    LockSupport.parkNanos(10_000_000);
                    return number == 40 ? null : GivenRows.batch("id,n", number % 4, number);
                }),
                db.target("ticking", "operation", "upsert"));
        assertThat(db.rows("SELECT * FROM ticking ORDER BY id")).containsExactly("0|36", "1|37", "2|38", "3|39");
    }
}
