package io.stagecoach.stage.transform;

import static io.stagecoach.testkit.StageTester.row;

import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Nested;

class SetOperationConformanceTest {
    private static StageTester changes() {
        return StageTester.of(SetOperation.class)
                .option("field", "op")
                .input(
                        row("id", 1, "was", null, "op", "insert"),
                        row("id", 1, "was", 1, "op", "update"),
                        row("id", 2, "was", 1, "op", "update"),
                        row("id", 3, "was", null, "op", "no operation"),
                        row("id", 4, "was", 4, "op", "upsert"),
                        row("id", 2, "was", 2, "op", "delete"));
    }

    @Nested
    class Plain extends ProcessorConformance {
        @Override
        protected StageTester stage() {
            return changes();
        }

        @Override
        protected Optional<StageTester> brokenStage() {
            return Optional.of(changes().option("field", "missing"));
        }
    }

    @Nested
    class WithChangedKeys extends Plain {
        @Override
        protected StageTester stage() {
            return changes().option("keyBefore", Map.of("id", "was"));
        }

        @Override
        protected RowCount rowCount() {
            return RowCount.MORE;
        }
    }
}
