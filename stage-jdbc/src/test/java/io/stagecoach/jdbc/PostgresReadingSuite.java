package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Reading from PostgreSQL and Greenplum. */
public abstract class PostgresReadingSuite extends ServerReadingSuite {
    @Override
    protected String countSessions() {
        return "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'stagecoach'";
    }

    @Override
    protected String newRole(String name) {
        return "CREATE USER " + name + " PASSWORD 'secret-word'";
    }

    @Test
    void childrenComeWithTheirParentAndSchemasStayApart() {
        db.execute(
                "CREATE SCHEMA east",
                "CREATE SCHEMA eastern",
                "CREATE TABLE east.t (id int)",
                "CREATE TABLE east.t_child () INHERITS (east.t)",
                "CREATE TABLE east.stagecoach_checkpoints_v1 AS SELECT 9 AS id",
                "CREATE TABLE eastern.t AS SELECT 2 AS id",
                "INSERT INTO east.t_child VALUES (1)");
        Map<String, Object> source = db.source("tables", List.of("east*.*"));
        assertThat(read(source, "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(stagecoach
                        .newRun(pipeline(source, SeenRows.by(batch -> {})))
                        .preview(1)
                        .rows())
                .containsOnlyKeys("in (east.t)", "in (eastern.t)");
    }

    @Test
    void largeTableIsSplitByItselfAndSmallOneIsNot() {
        db.execute(
                "CREATE TABLE large AS SELECT g AS id FROM generate_series(1, 250000) g",
                "CREATE TABLE small AS SELECT 1 AS id",
                "ANALYZE large");
        settings.putAll(Map.of("parallelism", 4, "batchSize", 1_000_000));
        Set<String> origins = ConcurrentHashMap.newKeySet();
        Map<String, Object> target =
                SeenRows.by(batch -> origins.add(batch.row(0).origin().replaceAll("row \\d+ of ", "")));
        assertThat(succeed(db.source("tables", List.of("large", "small")), target)
                        .stages()
                        .get("in")
                        .counts()
                        .read())
                .isEqualTo(250_001);
        assertThat(origins).containsExactlyInAnyOrder("in", "in, part 1", "in, part 2");
    }

    @Test
    void rowsThatMoveBetweenSplitsComeOnce() {
        readsEveryRowOnceDespite("moved", "UPDATE moved SET id = -id");
    }

    @Test
    void readStartsAgainWhenItsSnapshotIsLost() {
        readsEveryRowOnceDespite(
                "lost",
                "UPDATE lost SET id = -id; SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                        + " WHERE datname = current_database() AND application_name = 'stagecoach'");
    }

    private void readsEveryRowOnceDespite(String table, String statement) {
        db.execute(
                "CREATE TABLE " + table + " AS SELECT g AS id, repeat('x', 900) AS pad FROM generate_series(1, 60) g");
        settings.put("parallelism", 2);
        assertThat(readWhile(db.source("table", table, "splits", 6), () -> db.execute(statement)).stream()
                        .map(id -> id.replace("-", "")))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @Test
    void readMakesDoWithTheConnectionsThatTheRoleMayHave() {
        db.execute("CREATE TABLE limited AS SELECT g AS id FROM generate_series(1, 40) g");
        Map<String, Object> source =
                asReader("limited", db.source("table", "limited", "splitBy", "id", "rowsPerSecond", 100));
        db.execute("ALTER ROLE " + source.get("user") + " CONNECTION LIMIT 1");
        settings.put("parallelism", 4);
        assertThat(read(source, "id")).hasSize(40).doesNotHaveDuplicates();
    }

    @Test
    void keyThatChildrenRepeatLosesNoRowAtAResume() {
        db.execute("CREATE TABLE family (id int PRIMARY KEY)", "CREATE TABLE family_child () INHERITS (family)");
        insert("family_child", 60, row -> Integer.toString(row / 3));
        assertThat(readAcrossAStop(db.source("table", "family"), "id")).hasSize(60);
    }

    @Test
    void tableResumesAlongAUuid() {
        db.execute("CREATE TABLE tagged (id uuid PRIMARY KEY)");
        insert("tagged", 60, row -> "md5('" + row + "')::uuid");
        assertThat(readAcrossAStop(db.source("table", "tagged"), "id"))
                .hasSize(60)
                .doesNotHaveDuplicates();
    }

    @Test
    void idleTransactionStallsNothingAndLosesNothingWhenItWritesAtLast() throws SQLException {
        db.execute("CREATE TABLE stamped (id int PRIMARY KEY, t timestamptz NOT NULL DEFAULT now())");
        Supplier<List<String>> poll = polls(asReader("stamped", along("t", "stamped", "window", "1ms")));
        try (Connection idle = uncommitted("SELECT 1");
                Statement statement = idle.createStatement()) {
            db.execute(
                    "INSERT INTO stamped SELECT generate_series(1, 2000)",
                    "SELECT pg_sleep(0.01)",
                    "INSERT INTO stamped VALUES (0)");
            assertThat(poll.get()).hasSize(2001);
            assertThat(poll.get()).isEmpty();
            statement.execute("INSERT INTO stamped VALUES (-1)");
            idle.commit();
        }
        assertThat(poll.get()).containsExactly("-1");
    }

    @Test
    void keylessReadStaysBehindAWriterAndThenMissesNothing() throws SQLException {
        createStamped("behind", "");
        Supplier<List<String>> poll = polls(along("t", "behind"));
        try (Connection slow = uncommitted(insertion("behind", 3000, row -> row + ", '2024-01-01 10:00:00', 0"))) {
            insert("behind", 3000, row -> (3000 + row) + ", '2024-01-01 10:00:00', 0");
            assertThat(poll.get()).isEmpty();
            slow.commit();
        }
        assertThat(poll.get()).hasSize(6000).doesNotHaveDuplicates();
    }
}
