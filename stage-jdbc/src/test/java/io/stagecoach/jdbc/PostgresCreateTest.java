package io.stagecoach.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Type;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PostgresCreateTest extends PostgresCreateSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.postgres());
    }

    @Test
    void generatedColumnBecomesAPlainOneWithItsValues() {
        execute(
                "CREATE TABLE computed (n int GENERATED ALWAYS AS IDENTITY, twice int GENERATED ALWAYS AS (n * 2) STORED)",
                "INSERT INTO computed DEFAULT VALUES");
        succeed(db.source("table", "computed"), creating("plain"));
        execute("INSERT INTO plain VALUES (5, 5)");
        assertThat(rows("SELECT * FROM plain")).containsExactly("1|2", "5|5");
    }

    @Test
    void fieldThatDisappearsBetweenBatchesIsLoggedOnce() {
        execute(
                "CREATE TABLE fading (id int, gone int)",
                "INSERT INTO fading VALUES (1, 1), (2, 2), (3, 3)",
                "CREATE TABLE faded (LIKE fading)");
        settings.put("batchSize", 1);
        Map<String, Object> dropping = Map.of("id", "drop", "type", "drops-last-field");
        assertThat(logOf(own -> own.run(pipeline(db.source("table", "fading"), dropping, db.target("faded")))))
                .singleElement()
                .asString()
                .contains("\"gone\" is missing");
        assertThat(rows("SELECT * FROM faded ORDER BY id")).containsExactly("1|1", "2|null", "3|null");
    }

    @Test
    void declarationCannotSmuggleAStatement() {
        Map<String, Object> base = Map.of(
                "system", "postgresql", "schema", "pg_catalog", "name", "int4", "type", "int); DROP TABLE victim; --");
        Map<String, Object> domain = Map.of(
                "system",
                "postgresql",
                "schema",
                "public",
                "name",
                "sly",
                "form",
                "DOMAIN",
                "parts",
                List.of(base),
                "rules",
                List.of("SET NOT NULL; DROP TABLE victim"));
        execute("CREATE TABLE victim (n int)");
        succeed(declared(base), creating("as_text"));
        assertThat(fail(declared(domain), creating("smuggled"))).contains("a statement of its own");
        assertThat(rows("SELECT count(*) FROM victim")).containsExactly("0");
    }

    private static Map<String, Object> declared(Map<String, Object> declaration) {
        Batch batch = GivenRows.batch("n", 1);
        return GivenRows.of(
                batch.withColumns(Schema.of(new Field("n", Type.BIGINT, true, declaration)), batch.columns()));
    }
}
