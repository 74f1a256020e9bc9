package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.stagecoach.api.Guarantee;
import io.stagecoach.api.Offset;
import io.stagecoach.runtime.engine.OffsetChange;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.SavedState;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.state.PrivateFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How a target on a server resumes, stops to ask, and loads through several connections. */
public abstract class DeliverySuite extends Runs {
    protected TestDatabase db;

    protected abstract TestDatabase newDatabase();

    /** Makes a role, with the password {@code secret-word} and no right to create a table, and returns its name. */
    protected abstract String newRole();

    /** Takes back a role's rights and drops it. */
    protected abstract void dropRole(String role);

    /** The code with which a run stops when its table was dropped and made again. */
    protected abstract String recreatedCode();

    @BeforeAll
    void createDatabase() {
        db = newDatabase();
    }

    @AfterAll
    void dropDatabase() {
        if (db != null) {
            db.drop().run();
        }
    }

    /** A target that fails, rather than tries again, if one of its writers waits for another. */
    protected Map<String, Object> writers(int count, String table) {
        settings.put("retryFor", "0s");
        return db.target(table, "writers", count, "operation", "insert", "lockTimeout", "10s");
    }

    protected Map<String, Object> ids(int limit, String... tables) {
        return Map.of("id", "in", "type", "rising-ids", "limit", limit, "tables", List.of(tables));
    }

    private Report runWith(RunOptions.Restart answer, Map<?, ?>... stages) {
        return stagecoach.newRun(pipeline(stages)).execute(new RunOptions(false, "", answer));
    }

    protected String tally(String table) {
        return db.rows("SELECT count(*), count(DISTINCT id) FROM " + table).get(0);
    }

    @Test
    void tablesKeepOneCheckpointWhenAnotherJoinsThem() {
        db.execute("CREATE TABLE many_a (id int)", "CREATE TABLE many_b (id int)");
        Map<String, Object> target = db.target("many_${table}");
        succeed(ids(3, "b"), target);
        assertThat(run(ids(5, "a", "b"), target).code()).isEqualTo("pipeline-changed");
        assertThat(runWith(RunOptions.Restart.RESUME, ids(5, "a", "b"), target)
                        .stage("out")
                        .written())
                .isEqualTo(7);
        assertThat(List.of(tally("many_a"), tally("many_b"))).containsOnly("5|5");
    }

    @Test
    void changesToSeveralTablesLandWhetherTheyAreFewOrMany() {
        db.execute(
                "CREATE TABLE up_a (id int PRIMARY KEY)",
                "CREATE TABLE up_b (id int PRIMARY KEY)",
                "INSERT INTO up_b VALUES (1)");
        Map<String, Object> target = db.target("up_${table}", "operation", "upsert");
        settings.put("batchSize", 150);
        succeed(ids(3, "a", "b"), target);
        assertThat(List.of(tally("up_a"), tally("up_b"))).containsOnly("3|3");
        succeed(ids(500, "a", "b"), target);
        assertThat(List.of(tally("up_a"), tally("up_b"))).containsOnly("500|500");
    }

    @Test
    void incrementalRunStopsWhenOneTableWasEmptiedOrRecreated() {
        db.execute(
                "CREATE TABLE lost_a (id int PRIMARY KEY)",
                "CREATE TABLE lost_b (id int, FOREIGN KEY (id) REFERENCES lost_a (id))");
        Map<String, Object> target = db.target("lost_${table}");
        settings.put("parallelism", 1);
        succeed(ids(3, "a", "b"), target);
        db.execute("DELETE FROM lost_b");
        assertThat(fail(ids(5, "a", "b"), target)).contains("lost_b", "they are gone");
        db.execute("DROP TABLE lost_b", "CREATE TABLE lost_b (id int)");
        assertThat(run(ids(5, "a", "b"), target).code()).isEqualTo(recreatedCode());
        assertThat(runWith(RunOptions.Restart.RESUME, ids(5, "a", "b"), target).code())
                .isEmpty();
        succeed(ids(6, "a", "b"), target);
        assertThat(List.of(tally("lost_a"), tally("lost_b"))).containsExactly("6|6", "3|3");
    }

    @Test
    void tableWithRowsAndNoCheckpointTakesUpsertsOrAnOffset() {
        db.execute("CREATE TABLE seeded (id int PRIMARY KEY)", "INSERT INTO seeded VALUES (0), (1)");
        Pipeline pipeline = pipeline(ids(4), db.target("seeded"));
        assertThat(stagecoach.run(pipeline).code()).isEqualTo("target-not-empty");

        OffsetChange change = new OffsetChange(Optional.empty(), Optional.empty(), Optional.empty(), Map.of("", "2"));
        assertThat(stagecoach.newRun(pipeline).setOffset(change).report().message())
                .isEmpty();
        PrivateFiles.delete(folder.resolve("state"));
        assertThat(stagecoach.run(pipeline).stage("out").written()).isEqualTo(2);
        SavedState state = stagecoach.newRun(pipeline).showState().state().orElseThrow();
        assertThat(List.of(state.keptIn(), state.splits().get(0).state().offset()))
                .containsExactly("the target out", Offset.of(4));

        settings.put("name", "upserts");
        succeed(ids(5), db.target("seeded", "operation", "upsert"));
        assertThat(tally("seeded")).isEqualTo("5|5");
    }

    @Test
    void roleThatMayNotDeleteCheckpointsKeepsThemAll() {
        db.execute("CREATE TABLE kept (id int)");
        succeed(ids(1), db.target("kept"));
        asRole(List.of("INSERT ON kept", "SELECT, INSERT ON stagecoach_checkpoints_v1"), "kept", target -> {
            long before = checkpoints();
            assertThat(succeed(ids(2), target).stages().get("out").guarantee()).contains(Guarantee.EXACTLY_ONCE);
            succeed(ids(3), target);
            assertThat(checkpoints()).isGreaterThanOrEqualTo(before + 2);
        });
        assertThat(tally("kept")).isEqualTo("3|3");
    }

    private long checkpoints() {
        return Long.parseLong(
                db.rows("SELECT count(*) FROM stagecoach_checkpoints_v1").get(0));
    }

    @Test
    void roleWithRightsOnItsTableAloneIsAskedWhenItsHostIsRespelled() {
        assumeTrue(db.url().contains("127.0.0.1"));
        db.execute("CREATE TABLE alone (id int)");
        asRole(List.of("INSERT ON alone"), "alone", target -> {
            assertThat(succeed(ids(2), target).stages().get("out").guarantee()).contains(Guarantee.ATOMIC);
            Map<String, Object> respelled = with(target, "url", db.url().replace("127.0.0.1", "localhost"));
            assertThat(run(ids(4), respelled).code()).isEqualTo("address-changed");
            assertThat(runWith(RunOptions.Restart.RESUME, ids(4), respelled).code())
                    .isEmpty();
            succeed(ids(5), respelled);
            assertThat(stagecoach
                            .newRun(pipeline(ids(5), respelled))
                            .showState()
                            .state()
                            .orElseThrow()
                            .keptIn())
                    .startsWith(folder.toString());
        });
        assertThat(tally("alone")).isEqualTo("5|5");
    }

    @Test
    void roleThatMayNotReadItsTableIsAskedWhenTheStateFolderIsAnother() {
        db.execute("CREATE TABLE unread (id int)");
        asRole(List.of("INSERT ON unread"), "unread", target -> {
            succeed(ids(2), target);
            PrivateFiles.delete(folder.resolve("state"));
            Report report = run(ids(2), target);
            assertThat(report.code()).isEqualTo("target-not-empty");
            assertThat(report.message()).contains("the role can't read", "state set", "--restart");
            assertThat(runWith(RunOptions.Restart.AFRESH, ids(1), target).code())
                    .isEmpty();
        });
        assertThat(tally("unread")).isEqualTo("3|2");
    }

    protected void asRole(List<String> rights, String table, Consumer<Map<String, Object>> test) {
        String role = newRole();
        try {
            rights.forEach(right -> db.execute("GRANT " + right + " TO " + role));
            test.accept(db.target(table, "user", role, "password", "secret-word"));
        } finally {
            dropRole(role);
        }
    }

    @Test
    void severalWritersLoadEveryRowOnceAndMayChangeInNumber() {
        db.execute("CREATE TABLE wide (id int)");
        settings.put("batchSize", 10);
        succeed(ids(200), writers(3, "wide"));
        succeed(ids(300), db.target("wide"));
        succeed(ids(500), writers(4, "wide"));
        assertThat(tally("wide")).isEqualTo("500|500");
    }

    @Test
    void severalWritersAreRefusedWhereOneCouldWaitForAnother() {
        db.execute(
                "CREATE TABLE twice (id int PRIMARY KEY, n int)",
                "CREATE UNIQUE INDEX twice_n ON twice (id, n)",
                "CREATE TABLE once (id int)");
        assertThat(problem(ids(1), db.target("twice", "writers", 2, "operation", "insert")))
                .contains("`writers` must be 1", "twice");
        assertThat(problem(ids(1), db.target("once", "writers", 2, "before", "DELETE FROM once")))
                .contains("`before`");
        assertThat(problem(ids(1), db.target("once", "writers", 2, "keys", List.of("id"))))
                .contains("`operation: insert`");
    }
}
