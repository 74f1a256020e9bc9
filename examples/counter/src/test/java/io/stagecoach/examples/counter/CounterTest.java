package io.stagecoach.examples.counter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.stagecoach.testkit.Outcome;
import io.stagecoach.testkit.SourceConformance;
import io.stagecoach.testkit.StageTester;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CounterTest extends SourceConformance {
    @Override
    protected StageTester stage() {
        return StageTester.of(Counter.class).option("limit", 20);
    }

    @Test
    void emitsTheNumbersBelowTheLimit() {
        Outcome outcome = StageTester.of(Counter.class).option("limit", 2).run();
        assertEquals(List.of(Map.of("n", 0L), Map.of("n", 1L)), outcome.rows());
    }
}
