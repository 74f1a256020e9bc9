package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.GivenRows;
import io.stagecoach.jdbc.PostgresSuite;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GreenplumTest extends PostgresSuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum());
    }

    @Override
    protected Optional<String> doubledId() {
        return Greenplums.isVersion6(db) ? Optional.empty() : super.doubledId();
    }

    @Override
    protected List<Kind> moreKinds() {
        String partitions = " PARTITION BY RANGE (id) (START (0) END (20) EVERY (10))";
        return List.of(
                new Kind("(%s CHECK (a <> 3)) WITH (appendonly = true) DISTRIBUTED RANDOMLY", "id"),
                new Kind("(%s) WITH (appendonly = true, orientation = column) DISTRIBUTED BY (id)", "id"),
                new Kind("(%s) DISTRIBUTED BY (a)", "id"),
                new Kind("(%s, PRIMARY KEY (id), CHECK (a <> 3)) DISTRIBUTED REPLICATED", "id"),
                new Kind("(%s, PRIMARY KEY (id), UNIQUE (a)) DISTRIBUTED REPLICATED", "id"),
                new Kind("(%s, PRIMARY KEY (id)) DISTRIBUTED BY (id)" + partitions, "id"),
                new Kind("(%s) WITH (appendonly = true) DISTRIBUTED BY (id)" + partitions, "id"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"batch", "record"})
    void updateMovesARowToAnotherPartition(String mode) {
        db.execute(
                "DROP TABLE IF EXISTS moved",
                "CREATE TABLE moved (id int, part int, v text) DISTRIBUTED BY (id)"
                        + " PARTITION BY RANGE (part) (START (0) END (10) EVERY (5))",
                "INSERT INTO moved VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 1, 'c')");
        Tolerated run = tolerate(
                given("id,part", 1, 7, 2, 1, 3, 99, 4, 4),
                db.target("moved", "operation", "upsert", "keys", "id", "mode", mode));
        assertThat(db.rows("SELECT * FROM moved ORDER BY id")).containsExactly("1|7|a", "2|1|b", "3|1|c", "4|4|null");
        assertThat(run.errors("id")).containsExactly("3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH (appendonly = true) DISTRIBUTED RANDOMLY",
                "WITH (appendonly = true, orientation = column) DISTRIBUTED BY (id)",
                "DISTRIBUTED REPLICATED",
                "DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (100) EVERY (50))"
            })
    void everyKindOfTableLoadsAroundABadRowAndIsReadBack(String kind) {
        db.execute("DROP TABLE IF EXISTS kinds", "CREATE TABLE kinds (id int CHECK (id <> 60)) " + kind);
        Tolerated run = tolerate(GivenRows.of(counting(2, 50)), db.target("kinds", "type", "greenplum-target"));
        assertThat(run.errors("id")).containsExactly("60");
        assertThat(run.errors("error_message").get(0)).doesNotContain("pid=");
        assertThat(read(db.source("type", "greenplum-source", "table", "kinds")))
                .hasSize(99);
    }

    @Test
    void rowThatFitsNoPartitionIsAnErrorRow() {
        db.execute(
                "CREATE TABLE parted (id int) DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (9) EVERY (5))");
        assertThat(tolerate(given("id", 1, 20, 7), db.target("parted")).errors("id"))
                .containsExactly("20");
    }
}
