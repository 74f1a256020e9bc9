package io.stagecoach.jdbc;

import io.stagecoach.jdbc.source.JdbcSource;
import io.stagecoach.jdbc.writing.JdbcTarget;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Servers;
import java.util.List;
import org.junit.jupiter.api.Nested;

class JdbcConformanceTest {

    @Nested
    class Table extends SourceRules {
        Table() {
            super(JdbcSource.class, Servers.postgres());
        }

        @Override
        protected StageTester stage() {
            return source().option("table", "items");
        }
    }

    @Nested
    class Query extends SourceRules {
        Query() {
            super(JdbcSource.class, Servers.postgres());
        }

        @Override
        protected StageTester stage() {
            return source().option("query", "SELECT * FROM items");
        }
    }

    @Nested
    class Splits extends SourceRules {
        Splits() {
            super(JdbcSource.class, Servers.postgres());
        }

        @Override
        protected StageTester stage() {
            return source().option("table", "items").option("splits", 3);
        }
    }

    @Nested
    class Incremental extends SourceRules {
        Incremental() {
            super(JdbcSource.class, Servers.postgres());
        }

        @Override
        protected StageTester stage() {
            return source().option("table", "items").option("incremental", List.of("stamp"));
        }
    }

    @Nested
    class MySqlSplits extends SourceRules {
        MySqlSplits() {
            super(JdbcSource.class, Servers.mysql());
        }

        @Override
        protected StageTester stage() {
            return source().option("table", "items").option("splits", 3);
        }
    }

    @Nested
    class Target extends TargetRules {
        Target() {
            super(JdbcTarget.class, Servers.postgres());
        }
    }

    @Nested
    class MySqlTarget extends TargetRules {
        MySqlTarget() {
            super(JdbcTarget.class, Servers.mysql());
        }
    }
}
