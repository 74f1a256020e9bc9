package io.stagecoach.stage.hbase;

import io.stagecoach.api.Operation;
import io.stagecoach.testkit.StageTester;
import io.stagecoach.testkit.TargetConformance;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

class HBaseTargetConformanceTest extends TargetConformance {
    private TestTable table;

    @BeforeEach
    void createTable() throws IOException {
        table = TestTable.created();
    }

    @Override
    protected StageTester stage() {
        return table.target("id");
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("family", "other"));
    }

    @Override
    protected List<Map<String, String>> written() throws IOException {
        return table.cells().stream()
                .map(cell -> cell.split(" cf:name=", 2))
                .map(parts -> Map.of("id", parts[0], "name", parts[1]))
                .toList();
    }

    @Override
    protected Optional<Map<String, ?>> badRow() {
        return Optional.of(StageTester.row("id", null, "name", "no key"));
    }

    @Override
    protected Set<Operation> operations() {
        return Set.of(Operation.values());
    }

    @Override
    protected Duration patience() {
        return Duration.ofSeconds(60);
    }
}
