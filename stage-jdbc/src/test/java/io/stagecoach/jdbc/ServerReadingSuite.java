package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Reading from every database that is a server. */
public abstract class ServerReadingSuite extends IncrementalSuite {
    /** Counts the other sessions of the database. */
    protected abstract String countSessions();

    /** The statement that makes a role with the password {@code secret-word}. */
    protected abstract String newRole(String name);

    /** The source, with a role that may only read the table. */
    protected Map<String, Object> asReader(String table, Map<String, Object> source) {
        String role = "reader_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute(newRole(role), "GRANT SELECT ON " + table + " TO " + role);
        return with(source, "user", role, "password", "secret-word");
    }

    /** Reads slowly, runs the action when the first rows have come, and returns the ids of the run's last attempt. */
    protected List<String> readWhile(Map<String, Object> source, Runnable action) {
        settings.put("batchSize", 10);
        AtomicBoolean acted = new AtomicBoolean();
        List<String> ids = new CopyOnWriteArrayList<>();
        succeed(
                with(source, "rowsPerSecond", 100),
                CommittedRows.by(rows -> rows.forEach(row -> ids.add(row.getString("id")))),
                with(
                        SeenRows.by(batch -> {
                            if (!acted.getAndSet(true)) {
                                action.run();
                            }
                        }),
                        "input",
                        "in"));
        return ids;
    }

    @Test
    void allTablesAreReadInOneSnapshotThatKeepsNoLocks() {
        db.execute("CREATE TABLE snap_a (id int)", "CREATE TABLE snap_b (id int)", "CREATE TABLE snap_c (id int)");
        db.execute("INSERT INTO snap_a VALUES (-1)", "INSERT INTO snap_c VALUES (-2)");
        insert("snap_b", 50, Integer::toString);
        settings.put("parallelism", 1);
        assertThat(readWhile(
                        db.source("tables", List.of("snap_*")),
                        () -> db.execute("DROP TABLE snap_a", "UPDATE snap_c SET id = -3")))
                .hasSize(52)
                .contains("-1", "-2");
    }

    @Test
    void tableThatIsReloadedAfterTheSnapshotIsNotTakenForEmpty() {
        db.execute("CREATE TABLE again_a (id int)", "CREATE TABLE again_b (id int)", "INSERT INTO again_b VALUES (-1)");
        insert("again_a", 80, Integer::toString);
        settings.put("parallelism", 1);
        assertThat(readWhile(
                        db.source("tables", List.of("again_*")),
                        () -> db.execute("TRUNCATE again_b", "INSERT INTO again_b VALUES (-2)")))
                .hasSize(81)
                .contains("-2");
    }

    @Test
    void manyTablesShareAFewConnections() {
        for (int table = 0; table < 12; table++) {
            db.execute("CREATE TABLE many_" + table + " (id int)", "INSERT INTO many_" + table + " VALUES (1)");
        }
        settings.put("parallelism", 6);
        db.await(countSessions(), "0");
        AtomicInteger most = new AtomicInteger();
        Map<String, Object> counting = SeenRows.by(batch -> {
            synchronized (most) {
                most.accumulateAndGet(Integer.parseInt(db.rows(countSessions()).get(0)), Math::max);
            }
        });
        succeed(db.source("tables", List.of("many_*"), "maxConnections", 2, "rowsPerSecond", 30), counting);
        assertThat(most).hasValueBetween(1, 3);
        db.await(countSessions(), "0");
    }

    @Test
    void writerThatOutlastsTheWindowLosesNoRowToARoleThatOnlyReads() throws SQLException {
        createStamped("slow", "PRIMARY KEY");
        Supplier<List<String>> poll = polls(asReader("slow", along("t", "slow", "window", "1ms")));
        try (Connection slow = uncommitted("INSERT INTO slow VALUES (10, '2024-01-01 10:00:00', 0)")) {
            insert("slow", 2000, row -> (11 + row) + ", '2024-01-0" + (2 + row / 1900) + " 10:00:00', 0");
            assertThat(poll.get()).hasSize(2000);
            assertThat(poll.get()).isEmpty();
            assertThat(poll.get()).isEmpty();
            slow.commit();
        }
        assertThat(poll.get()).containsExactly("10");
    }

    @Test
    void incrementalCopyWithinOneDatabaseKeepsItsTargetEqual() {
        createStamped("live", "PRIMARY KEY");
        createStamped("live_copy", "PRIMARY KEY");
        insert("live", 2000, row -> row + ", '2024-01-0" + (1 + row % 9) + " 10:00:00', 0");
        succeed(along("t", "live"), db.target("live_copy"));
        db.execute(
                "UPDATE live SET v = 1, t = '2024-02-01 00:00:00' WHERE id < 5",
                "INSERT INTO live VALUES (-1, NULL, 2)");
        assertThat(succeed(along("t", "live"), db.target("live_copy"))
                        .stages()
                        .get("in")
                        .counts()
                        .read())
                .isEqualTo(6);
        assertThat(db.rows("SELECT * FROM live_copy ORDER BY id")).isEqualTo(db.rows("SELECT * FROM live ORDER BY id"));
    }
}
