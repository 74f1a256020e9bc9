package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SqliteTest extends DatabaseSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        return TestDatabase.embedded("jdbc:sqlite:" + folder.resolve("sqlite"), "sqlite-jdbc.jar");
    }

    @Override
    protected boolean limitsText() {
        return false;
    }

    @Test
    void stagesThatWriteOneFileShareItsWriter() {
        db.execute("CREATE TABLE left_ (id int)", "CREATE TABLE right_ (id int)");
        succeed(given("id", 1), db.target("left_"), db.target("right_", "id", "second", "input", "in"));
        assertThat(db.rows("SELECT * FROM left_, right_")).containsExactly("1|1");
        assertThat(problem(
                        given("id", 1), db.target("left_"), db.target("right_", "id", "second", "input", "out.errors")))
                .contains("would wait for each other");
    }

    @Test
    void textInAnIntegerColumnIsAnErrorRowAndNotZero() {
        db.execute("CREATE TABLE loose (n integer)", "INSERT INTO loose VALUES (1), ('many')");
        assertThat(fail(db.source("table", "loose"), SeenRows.by(batch -> {}))).contains("column \"n\" holds a value");
    }

    @Test
    void missingFileIsNotCreated() {
        Path missing = folder.resolve("missing");
        assertThat(problem(given("id", 1), db.target("t", "url", "jdbc:sqlite:" + missing)))
                .contains("can't connect");
        assertThat(missing).doesNotExist();
    }
}
