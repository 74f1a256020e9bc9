package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How whole tables are chosen, divided and read, on every database. */
public abstract class ReadingSuite extends Runs {
    protected TestDatabase db;

    protected abstract TestDatabase newDatabase() throws Exception;

    @BeforeAll
    void createDatabase() throws Exception {
        db = newDatabase();
    }

    @AfterAll
    void dropDatabase() {
        if (db != null) {
            db.drop().run();
        }
    }

    @Test
    void patternTakesEachBaseTableOnce() {
        db.execute(
                "CREATE TABLE pat_a (id int)",
                "CREATE TABLE pat_b (id int, s varchar(5))",
                "CREATE TABLE patxc (id int)",
                "CREATE VIEW pat_view AS SELECT * FROM pat_a",
                "INSERT INTO pat_a VALUES (1)",
                "INSERT INTO pat_b VALUES (2, 'b')");
        assertThat(read(db.source("tables", List.of("pat_*", "pat_a")), "id")).containsExactlyInAnyOrder("1", "2");
        assertThat(problem(db.source("tables", List.of("nothing_*")), SeenRows.by(batch -> {})))
                .contains("matches \"nothing_*\"");
    }
}
