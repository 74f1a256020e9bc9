package io.stagecoach.stage.hbase;

import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;

class HBaseSourceConformanceTest extends SourceConformance {
    private static TestTable table;
    private static List<Map<String, ?>> rows;

    @BeforeAll
    static void fillThreeRegions() throws IOException {
        table = TestTable.created("k04", "k095");
        rows = table.fill(15);
    }

    @Override
    protected StageTester stage() {
        return table.source();
    }

    @Override
    protected Optional<StageTester> brokenStage() {
        return Optional.of(stage().option("table", "missing"));
    }

    @Override
    protected Optional<List<? extends Map<String, ?>>> expectedRows() {
        return Optional.of(rows);
    }

    @Override
    protected Duration patience() {
        return Duration.ofSeconds(60);
    }
}
