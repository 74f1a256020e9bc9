package io.stagecoach.examples.greenplum;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;

/** Where the tests run: on Greenplum if there is one, and otherwise on PostgreSQL. */
final class TestDatabase {
    private TestDatabase() {}

    static Database create() {
        boolean greenplum = System.getenv("STAGECOACH_TEST_GREENPLUM_URL") != null;
        return (greenplum ? Servers.greenplum() : Servers.postgres()).newDatabase();
    }

    static StageTester tester(Class<? extends Lifecycle> stage, Database database) {
        return StageTester.of(stage)
                .option("url", database.url())
                .option("user", database.user())
                .option("password", database.password());
    }
}
