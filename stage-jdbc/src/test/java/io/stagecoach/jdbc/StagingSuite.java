package io.stagecoach.jdbc;

import static io.stagecoach.api.Operation.DELETE;
import static io.stagecoach.api.Operation.INSERT;
import static io.stagecoach.api.Operation.UPDATE;
import static io.stagecoach.api.Operation.UPSERT;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes through a staging table on PostgreSQL and Greenplum. */
public abstract class StagingSuite extends ServerSuite {
    @Test
    void domainsEnumsAndCollationsAreStagedAsTheirColumnsTakeThem() {
        db.execute(
                "CREATE DOMAIN above_zero AS int NOT NULL DEFAULT 7 CHECK (VALUE > 0)",
                "CREATE TYPE light AS ENUM ('red', 'green')",
                "CREATE TABLE typed_ (id text COLLATE \"C\" PRIMARY KEY, n above_zero, l light, t timestamp(0))",
                "INSERT INTO typed_ VALUES ('gone', 1, 'red')");
        Tolerated run = tolerate(
                Change.source(
                        Change.of(DELETE, "id", "gone", "l", "no matter"),
                        Change.of(UPSERT, "id", "a", "l", "green", "t", "2024-01-01 10:00:00.6"),
                        Change.of(UPSERT, "id", "b", "n", 0),
                        Change.of(UPSERT, "id", "c", "l", "blue"),
                        Change.of(UPSERT, "id", "d", "n", 2)),
                db.target("typed_"));
        assertThat(db.rows("SELECT * FROM typed_ ORDER BY id"))
                .containsExactly("a|7|green|2024-01-01 10:00:01", "d|2|null|null");
        assertThat(run.errors("id")).containsExactlyInAnyOrder("b", "c");
    }

    @Test
    void manyChangesToOneKeyLeaveTheLastAndCountEachMiss() {
        db.execute("CREATE TABLE hot (id int PRIMARY KEY, n int)", "INSERT INTO hot VALUES (0, 0)");
        List<Change> changes = IntStream.range(0, 50_000)
                .mapToObj(n -> Change.of(UPDATE, "id", n % 2, "n", n))
                .toList();
        Report report = succeed(Change.source(changes, 4096), db.target("hot"));
        assertThat(db.rows("SELECT * FROM hot")).containsExactly("0|49998");
        assertThat(report.stages().get("out").counters()).containsEntry("unmatched updates", 25_000L);
    }

    @Test
    void manyRefusedInsertsAreSiftedFromWindowAfterWindow() {
        db.execute("CREATE TABLE sifted (id int PRIMARY KEY, n int CHECK (n % 100 <> 7), pad text)");
        Tolerated run = tolerate(
                db.source(
                        "query",
                        "SELECT CASE WHEN n % 100 = 50 THEN n - 1 ELSE n END AS id, n, repeat('x', 400) AS pad"
                                + " FROM generate_series(1, 60000) n ORDER BY n"),
                db.target("sifted"));
        assertThat(db.rows("SELECT count(*) FROM sifted WHERE id = n")).containsExactly("58800");
        assertThat(run.errors()).hasSize(1200).allSatisfy(row -> {
            assertThat(row.getString("error_message")).contains(row.getLong("n") % 100 == 7 ? "check" : "duplicate");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "record"})
    void changesThatPassUndecodedStillNeedTheirKeysAndKeepTheirOrder(String mode) {
        db.execute("DROP TABLE IF EXISTS raw_changes", "CREATE TABLE raw_changes (v text, id int)");
        settings.put("batchSize", 3);
        Tolerated run = tolerate(
                db.source(
                        "query",
                        "SELECT 'v' || n AS v, NULLIF(n % 5, 4) AS id FROM generate_series(1, 8) n ORDER BY n"),
                db.target("raw_changes", "operation", "upsert", "keys", "id", "mode", mode));
        assertThat(db.rows("SELECT v FROM raw_changes ORDER BY id")).containsExactly("v5", "v6", "v7", "v8");
        assertThat(run.errors("v")).containsExactly("v4");
    }

    @Test
    void insertsThatTakeTheirKeyFromASequenceKeepTheirPlaceAmongChanges() {
        db.execute("CREATE TABLE serials (id serial PRIMARY KEY, v text)", "INSERT INTO serials VALUES (-1, 'old')");
        succeed(
                Change.source(
                        List.of(
                                Change.of(UPDATE, "id", -1, "v", "new"),
                                Change.of(INSERT, "v", "first"),
                                Change.of(DELETE, "id", 1)),
                        1),
                db.target("serials"));
        assertThat(db.rows("SELECT * FROM serials")).containsExactly("-1|new");
    }

    @Test
    protected void roleThatCannotMakeTemporaryTablesStillChangesRows() {
        db.execute("CREATE TABLE bare (id int PRIMARY KEY, v text)", "INSERT INTO bare VALUES (1, 'old')");
        String role = roleThatOnlyInserts("bare");
        String database = db.rows("SELECT current_database()").get(0);
        db.execute(
                "GRANT SELECT, UPDATE ON bare TO " + role, "REVOKE TEMPORARY ON DATABASE " + database + " FROM PUBLIC");
        try {
            succeed(
                    given("id,v", 1, "new", 2, "new"),
                    db.target("bare", "operation", "upsert", "user", role, "password", "secret-word"));
            assertThat(db.rows("SELECT * FROM bare ORDER BY id")).containsExactly("1|new", "2|new");
        } finally {
            db.execute(
                    "GRANT TEMPORARY ON DATABASE " + database + " TO PUBLIC",
                    "REVOKE ALL ON bare FROM " + role,
                    "DROP USER " + role);
        }
    }
}
