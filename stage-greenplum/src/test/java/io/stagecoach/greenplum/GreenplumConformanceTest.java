package io.stagecoach.greenplum;

import io.stagecoach.jdbc.SourceRules;
import io.stagecoach.jdbc.TargetRules;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import org.junit.jupiter.api.Nested;

/** Runs on Greenplum if there is one, and otherwise on PostgreSQL. */
class GreenplumConformanceTest {
    private static Server server() {
        return System.getenv().getOrDefault("STAGECOACH_TEST_GREENPLUM_URL", "").isBlank()
                ? Servers.postgres()
                : Servers.greenplum();
    }

    @Nested
    class Splits extends SourceRules {
        Splits() {
            super(GreenplumSource.class, server());
        }

        @Override
        protected StageTester stage() {
            return source().option("table", "items").option("splits", 3);
        }
    }

    @Nested
    class Target extends TargetRules {
        Target() {
            super(GreenplumTarget.class, server());
        }
    }
}
