package io.stagecoach.jdbc;

import io.stagecoach.api.Operation;
import io.stagecoach.jdbc.writing.JdbcTarget;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Server;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Holds a database target to the rules. Only the server can tell that its bad row is bad. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class TargetRules extends TargetConformance {
    private final Class<? extends JdbcTarget> type;
    protected final Database database;

    protected TargetRules(Class<? extends JdbcTarget> type, Server server) {
        this.type = type;
        this.database = server.newDatabase();
    }

    @BeforeEach
    void makeTable() {
        database.execute(
                "DROP TABLE IF EXISTS items",
                "CREATE TABLE items (id int PRIMARY KEY, name varchar(20), CHECK (name <> 'bad'))");
    }

    @AfterAll
    void dropDatabase() {
        database.close();
    }

    @Override
    protected StageTester stage() {
        return StageTester.of(type)
                .option("url", database.url())
                .option("user", database.user())
                .option("password", database.password())
                .option("table", "items");
    }

    @Override
    protected List<Map<String, Object>> written() {
        return database.rows("SELECT id, name FROM items").stream()
                .map(row -> StageTester.row("id", row.get(0), "name", row.get(1)))
                .toList();
    }

    @Override
    protected Set<Operation> operations() {
        return EnumSet.allOf(Operation.class);
    }

    @Override
    protected Optional<Map<String, ?>> badRow() {
        return Optional.of(Map.of("id", 9999, "name", "bad"));
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("after", "UPDATE items SET name = 'bad'"));
    }
}
