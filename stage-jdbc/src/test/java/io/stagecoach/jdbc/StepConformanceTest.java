package io.stagecoach.jdbc;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.lookup.JdbcLookup;
import io.stagecoach.jdbc.statement.SqlStage;
import io.stagecoach.jdbc.writing.JdbcTarget;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import io.stagecoach.testservers.Servers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

class StepConformanceTest {
    private static StageTester on(Database database, Class<? extends Lifecycle> stage) {
        return StageTester.of(stage)
                .option("url", database.url())
                .option("user", database.user())
                .option("password", database.password());
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class Lookup extends ProcessorConformance {
        private final Database database = server().newDatabase();

        Server server() {
            return Servers.postgres();
        }

        @BeforeAll
        void makeTable() {
            database.execute(
                    "CREATE TABLE items (id int, name varchar(9))",
                    "INSERT INTO items VALUES (1, 'b'), (1, 'a'), (2, 'c')");
        }

        @AfterAll
        void dropDatabase() {
            database.close();
        }

        @Override
        protected StageTester stage() {
            return on(database, JdbcLookup.class)
                    .option("table", "items")
                    .option("keys", List.of("id"))
                    .option("fields", List.of("name"))
                    .input(Stream.of("1", "2", "3", "x", null, "1")
                            .map(id -> StageTester.row("id", id))
                            .toList());
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("table", "missing"));
        }
    }

    @Nested
    class MySqlLookup extends Lookup {
        @Override
        Server server() {
            return Servers.mysql();
        }
    }

    abstract static class Statements extends TargetRules {

        Statements(Server server) {
            super(JdbcTarget.class, server);
        }

        @Override
        protected StageTester stage() {
            return on(database, SqlStage.class)
                    .option("statement", "INSERT INTO items VALUES (?, ?)")
                    .option("parameters", List.of("id", "name"));
        }

        @Override
        protected Set<Operation> operations() {
            return Set.of(Operation.INSERT);
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(stage().option("statement", "INSERT INTO missing VALUES (?, ?)"));
        }
    }

    @Nested
    class PostgresStatements extends Statements {
        PostgresStatements() {
            super(Servers.postgres());
        }
    }

    @Nested
    class MySqlStatements extends Statements {
        MySqlStatements() {
            super(Servers.mysql());
        }
    }
}
