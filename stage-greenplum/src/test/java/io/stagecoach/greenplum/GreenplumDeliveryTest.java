package io.stagecoach.greenplum;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.jdbc.PostgresDeliverySuite;
import io.stagecoach.jdbc.TestDatabase;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.api.Test;

class GreenplumDeliveryTest extends PostgresDeliverySuite {
    @Override
    protected TestDatabase newDatabase() {
        return TestDatabase.on(Servers.greenplum());
    }

    @Test
    void severalWritersAreRefusedForChanges() {
        db.execute("CREATE TABLE locked (id int PRIMARY KEY)");
        assertThat(problem(given("id", 1), db.target("locked", "writers", 2))).contains("Greenplum locks the table");
    }
}
