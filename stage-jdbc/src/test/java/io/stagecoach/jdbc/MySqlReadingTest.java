package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class MySqlReadingTest extends ServerReadingSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.mysql());
    }

    @Override
    protected String timestamp() {
        return "datetime(6)";
    }

    @Override
    protected String countSessions() {
        return "SELECT count(*) FROM information_schema.processlist WHERE db = database() AND id <> connection_id()";
    }

    @Override
    protected String newRole(String name) {
        return "CREATE USER " + name + " IDENTIFIED BY 'secret-word'";
    }

    @Test
    void timestampCursorKeepsItsFraction() {
        db.execute(
                "CREATE TABLE zoned (id int PRIMARY KEY, t timestamp(6) NOT NULL)",
                "INSERT INTO zoned VALUES (1, '2024-01-01 00:00:00.000001')");
        Supplier<List<String>> poll = polls(db.source(
                "query", "SELECT * FROM zoned WHERE t > ${OFFSET}", "incremental", List.of("t"), "window", "1ms"));
        assertThat(poll.get()).containsExactly("1");
        db.execute("INSERT INTO zoned VALUES (2, '2024-01-01 00:00:00.000002')");
        assertThat(poll.get()).containsExactly("2");
    }

    @Test
    void aUrlThatAsksForRewrittenBatchesIsRead() {
        db.execute("CREATE TABLE plain (id int)", "INSERT INTO plain VALUES (7)");
        String url = db.url() + (db.url().contains("?") ? "&" : "?") + "rewriteBatchedStatements=true";
        assertThat(read(db.source("table", "plain", "url", url), "id")).containsExactly("7");
    }

    @Test
    void enumIsNoCursor() {
        db.execute("CREATE TABLE ranked (e enum('z', 'a') PRIMARY KEY)");
        assertThat(problem(db.source("table", "ranked", "incremental", List.of("e")), SeenRows.by(batch -> {})))
                .contains("can't be read in the order of \"e\"");
    }
}
