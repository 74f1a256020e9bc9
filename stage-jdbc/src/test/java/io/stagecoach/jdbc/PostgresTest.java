package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Servers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PostgresTest extends PostgresSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }

    @Override
    protected List<Kind> moreKinds() {
        db.execute("CREATE TABLE known (a int PRIMARY KEY)", "INSERT INTO known VALUES (0), (1), (2), (4)");
        return List.of(
                new Kind("(%s, PRIMARY KEY (id), UNIQUE (a))", "id"),
                new Kind("(%s, PRIMARY KEY (id), FOREIGN KEY (a) REFERENCES known)", "id"),
                new Kind(
                        "(%s, PRIMARY KEY (id), twice int GENERATED ALWAYS AS (a * 2) STORED CHECK (twice < 9))",
                        "id"));
    }

    @Test
    void rowMayReferToOneThatTheSameBatchUpserts() {
        db.execute("CREATE TABLE chain (id int PRIMARY KEY, parent int REFERENCES chain)");
        Tolerated run =
                tolerate(given("id,parent", 1, null, 2, 1, 3, 4, 4, 2), db.target("chain", "operation", "upsert"));
        assertThat(run.errors("id")).containsExactly("3");
    }

    @Test
    void upsertsByANaturalKeyNumberTheirRowsInOrder() {
        db.execute("CREATE TABLE dimension (id serial PRIMARY KEY, code text UNIQUE, v int)");
        succeed(given("code,v", "z", 1, "a", 2, "m", 3), db.target("dimension", "operation", "upsert", "keys", "code"));
        assertThat(db.rows("SELECT code FROM dimension ORDER BY id")).containsExactly("z", "a", "m");
    }

    @Test
    void rowMayReferToOneThatComesMuchLater() {
        db.execute("CREATE TABLE tree (id int PRIMARY KEY, parent int REFERENCES tree, s text)");
        succeed(
                db.source("query", "SELECT id, 40 AS parent, repeat('x', 1000000) AS s FROM generate_series(1, 40) id"),
                db.target("tree"));
        assertThat(db.rows("SELECT count(*) FROM tree")).containsExactly("40");
    }

    @Test
    void failureElsewhereCancelsACopyThatWaitsForALock() throws SQLException {
        db.execute("CREATE TABLE locked (id int PRIMARY KEY)");
        try (Connection holder = db.opener().open();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("LOCK TABLE locked");
            breakWhileRunning(
                    "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'COPY%locked%'",
                    given("id", 1), db.target("locked"));
        }
    }

    @Test
    void deferredConstraintFailsTheCommitAndLeavesNothing() {
        db.execute("CREATE TABLE deferred_ (id int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
        assertThat(fail(given("id", 1, 1), db.target("deferred_"))).contains("can't commit", "duplicate key");
        assertThat(db.rows("SELECT id FROM deferred_")).isEmpty();
    }

    @Test
    void identityColumnKeepsGivenValuesAndFillsAbsentOnes() {
        db.execute("CREATE TABLE numbered (id int GENERATED ALWAYS AS IDENTITY, s text)");
        succeed(given("id,s", 7, "given"), db.target("numbered"));
        succeed(given("id,s", 8, "given", GivenRows.ABSENT, "filled"), db.target("numbered"));
        assertThat(db.rows("SELECT * FROM numbered ORDER BY id")).containsExactly("1|filled", "7|given", "8|given");
    }

    @Test
    void bundledDriverWinsUnlessAnotherIsNamed() {
        Map<String, Object> source = db.source("query", "SELECT current_setting('application_name') AS name");
        assertThat(read(source, "name")).containsExactly("stagecoach");
        assertThat(read(with(source, "driver", "postgresql.jar"), "name")).containsExactly("PostgreSQL JDBC Driver");
        assertThat(problem(with(source, "driver", "postgres.jar"), SeenRows.by(batch -> {})))
                .contains("Did you mean \"postgresql.jar\"?");
    }

    @Test
    void credentialsMayBeInTheUrl() {
        String url =
                db.url() + (db.url().contains("?") ? "&" : "?") + "user=" + db.user() + "&password=" + db.password();
        Map<String, Object> source = Map.of("id", "in", "type", "jdbc-source", "url", url, "query", "SELECT 1 AS n");
        assertThat(read(source, "n")).containsExactly("1");
    }

    @Test
    void unknownSchemeSaysWhereDriversGo() {
        assertThat(problem(given("id", 1), db.target("t", "url", "jdbc:nosuch://host/db;PWD=MARKER")))
                .contains("no driver takes the URL jdbc:nosuch://host/db", "drivers/")
                .doesNotContain("MARKER");
    }

    @Test
    void aUrlWithoutJdbcIsToldItsSpelling() {
        Map.of("postgres", "postgresql", "postgresql", "postgresql", "jdbc:postgres", "postgresql", "mysql", "mysql")
                .forEach((given, wanted) -> assertThat(
                                problem(given("id", 1), db.target("t", "url", given + "://me:MARKER@127.0.0.1/db")))
                        .contains("jdbc:" + wanted + "://")
                        .doesNotContain("MARKER", "drivers/"));
    }

    @Test
    void aPasswordThatIsAnUnfilledVariableIsNamedAsTheCause() {
        assertThat(problem(given("id", 1), db.target("t", "user", "no_such_role", "password", "${MARKER}")))
                .contains("looks like a variable", "${env:NAME}")
                .doesNotContain("MARKER");
    }

    @Test
    void namesWithCommasAreToldToBeAList() {
        assertThat(problem(db.source("tables", "orders, items"), SeenRows.by(batch -> {})))
                .contains("in brackets");
    }
}
