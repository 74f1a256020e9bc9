package ${package};

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.ProcessorConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Inherits a test for each rule that a processor must keep. */
class SquareProcessorTest extends ProcessorConformance {
    @Override
    protected StageTester stage() {
        return StageTester.of(SquareProcessor.class).input(Map.of("n", 2), Map.of("n", "x"), Map.of("n", 3));
    }

    @Test
    void squaresNumbersAndRejectsTheRest() {
        Outcome outcome = stage().run();

        assertEquals(List.of(Map.of("n", 2L, "square", 4L), Map.of("n", 3L, "square", 9L)), outcome.rows());
        assertEquals("no-square", outcome.errors().get(0).get("error_code"));
    }
}
