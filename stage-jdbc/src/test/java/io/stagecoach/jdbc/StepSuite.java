package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.RetryableException;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.pipeline.RowListener;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

/** What the sql stage does on every database, beside the lookups. */
public abstract class StepSuite extends LookupSuite {
    protected Map<String, Object> sql(String statement, Object... options) {
        return with(db.source("id", "sql", "type", "sql", "statement", statement), options);
    }

    @Test
    void eachRowHasOneEffectAndItsValuesStayValues() {
        db.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, note varchar(40), mark varchar(9))",
                "CREATE TABLE tally (n int)",
                "INSERT INTO tally VALUES (0)");
        parameters.put("mark", "it's?");

        List<String> rows = through(
                given("id,note", 1, "'); DROP TABLE notes; --", 1, "again", 2, null, 3, GivenRows.ABSENT),
                sql(
                        "UPDATE tally SET n = n + 1; /* ? */ INSERT INTO notes (mark, id, note) VALUES (${param:mark}, ?, ?)",
                        "parameters",
                        List.of("id", "note"),
                        "countField",
                        "changed"));

        assertThat(rows).containsExactly("1|'); DROP TABLE notes; --|2", "2|null|2", "refused", "field-missing");
        assertThat(db.rows("SELECT * FROM notes ORDER BY id"))
                .containsExactly("1|'); DROP TABLE notes; --|it's?", "2|null|it's?");
        assertThat(db.rows("SELECT n FROM tally")).containsExactly("2");
    }

    @Test
    void checksPreviewsAndFailedRunsLeaveNoEffects() {
        db.execute("CREATE TABLE untouched (id int PRIMARY KEY)");
        Map<String, Object> each = sql("INSERT INTO untouched VALUES (?)", "parameters", List.of("id"));
        Map<String, Object> once = sql("INSERT INTO untouched VALUES (0)");

        assertThat(stagecoach.check(pipeline(given("id", 1), once)).problems()).isEmpty();
        assertThat(stagecoach
                        .newRun(pipeline(given("id", 1), once))
                        .preview(5)
                        .report()
                        .message())
                .isEmpty();
        assertThat(fail(given("id", 1, 2, 2), each)).contains("refused", "row 3", "Nothing was committed");
        fail(given("id", 1), once, SeenRows.by(batch -> {
            throw new IllegalStateException("later");
        }));

        assertThat(db.rows("SELECT * FROM untouched")).isEmpty();
    }

    @Test
    void aRetryRepeatsNoEffect() {
        db.execute("CREATE TABLE effects (id int)");
        settings.put("commitEvery", "1ms");
        for (Map<String, Object> stage : List.of(
                sql("INSERT INTO effects VALUES (?)", "parameters", List.of("id")),
                sql("INSERT INTO effects VALUES (-1)"),
                sql("INSERT INTO effects VALUES (-2)", "when", "end"))) {
            settings.put("name", "retry-" + UUID.randomUUID());
            AtomicBoolean committed = new AtomicBoolean();
            AtomicBoolean struck = new AtomicBoolean();
            Map<String, Object> source = GivenRows.of(number -> {
                while (number == 1
                        && !committed.get()
                        && !Thread.currentThread().isInterrupted()) {
                    LockSupport.parkNanos(1_000_000);
                }
                if (number == 2 && !struck.getAndSet(true)) {
                    throw new RetryableException("down", Duration.ofMillis(1)).forWholeRun();
                }
                return counting(3, 1).apply(number);
            });

            Report report = stagecoach
                    .newRun(pipeline(source, stage))
                    .listen("in", new RowListener() {
                        @Override
                        public void committed() {
                            committed.set(true);
                        }
                    })
                    .execute(RunOptions.DEFAULT);

            assertThat(report.status()).as(report.message()).isEqualTo(Report.Status.SUCCEEDED);
        }
        assertThat(db.rows("SELECT id FROM effects ORDER BY id")).containsExactly("-2", "-1", "0", "1", "2");
    }

    @Test
    void statementsThatCannotWorkAreProblems() {
        assertThat(problem(given("id", 1), sql("DELETE FROM t WHERE a = ? AND b = '?'")))
                .contains("has 1 ?");
        assertThat(problem(given("id", 1), sql("DELETE FROM t; -- done\n commit")))
                .contains("may not begin or end");
    }
}
