package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Inherits a test for each rule that a source must keep. */
class NumberSourceTest extends SourceConformance {
    @Override
    protected StageTester stage() {
        return StageTester.of(NumberSource.class).option("limit", 20);
    }

    @Test
    void emitsTheNumbersBelowTheLimit() {
        Outcome outcome = StageTester.of(NumberSource.class).option("limit", 2).run();

        assertEquals(List.of(Map.of("n", 0L), Map.of("n", 1L)), outcome.rows());
    }
}
