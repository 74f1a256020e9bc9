package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class H2Test extends DatabaseSuite {
    @Override
    protected TestDatabase newDatabase() throws IOException {
        return TestDatabase.embedded("jdbc:h2:" + folder.resolve("h2"), "h2.jar");
    }

    @Override
    protected Optional<String> doubledId() {
        return Optional.of("int GENERATED ALWAYS AS (id * 2)");
    }

    @Test
    void timesUuidsAndJsonSurvive() {
        String columns = " (t timestamp(9), z timestamp with time zone, u uuid, j json, n decfloat, b varbinary)";
        db.execute(
                "CREATE TABLE rich" + columns,
                "CREATE TABLE rich_copy" + columns,
                "INSERT INTO rich VALUES ('2023-03-12 02:00:00.123456789', '2024-01-01 00:00:00+00', random_uuid(),"
                        + " JSON '{\"a\":1}', 1.25, X'00ff')");
        succeed(db.source("table", "rich"), db.target("rich_copy"));
        assertThat(db.rows("SELECT * FROM rich_copy")).isEqualTo(db.rows("SELECT * FROM rich"));
    }
}
