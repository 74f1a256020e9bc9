package io.stagecoach.examples.greenplum;

import io.stagecoach.api.Operation;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import io.stagecoach.testservers.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;

class TableTargetTest extends TargetConformance {
    private static final Database DATABASE = TestDatabase.create();

    @BeforeEach
    void makeTable() {
        DATABASE.execute("drop table if exists people", "create table people (id int primary key, name varchar(20))");
    }

    @AfterAll
    static void dropDatabase() {
        DATABASE.close();
    }

    @Override
    protected StageTester stage() {
        return TestDatabase.tester(TableTarget.class, DATABASE)
                .option("table", "people")
                .option("keys", List.of("id"));
    }

    @Override
    protected List<Map<String, String>> written() {
        return DATABASE.rows("select id, name from people").stream()
                .map(row -> Map.of("id", row.get(0), "name", row.get(1)))
                .toList();
    }

    @Override
    protected Set<Operation> operations() {
        return Set.of(Operation.INSERT, Operation.UPDATE, Operation.DELETE);
    }

    @Override
    protected Optional<Map<String, ?>> badRow() {
        return Optional.of(Map.of("id", 999, "name", "a name that is too long to fit"));
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("table", "missing"));
    }
}
