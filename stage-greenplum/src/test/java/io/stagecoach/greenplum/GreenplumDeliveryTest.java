package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.PostgresDeliverySuite;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GreenplumDeliveryTest extends PostgresDeliverySuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH (appendonly = true, orientation = column) DISTRIBUTED RANDOMLY",
                "DISTRIBUTED REPLICATED",
                "DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (200) EVERY (100))",
                "WITH (appendonly = true) DISTRIBUTED BY (id) PARTITION BY RANGE (id) (START (0) END (200) EVERY (100))"
            })
    void severalWritersLoadEveryKindOfTable(String kind) {
        db.execute("DROP TABLE IF EXISTS kinds", "CREATE TABLE kinds (id int) " + kind);
        settings.put("batchSize", 10);
        succeed(ids(200), writers(3, "kinds"));
        assertThat(tally("kinds")).isEqualTo("200|200");
    }

    @Test
    void severalWritersAreRefusedForChanges() {
        db.execute("CREATE TABLE locked (id int PRIMARY KEY)");
        assertThat(problem(given("id", 1), db.target("locked", "writers", 2))).contains("Greenplum locks the table");
    }
}
