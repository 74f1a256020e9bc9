package io.stagecoach.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import org.junit.jupiter.api.Test;

final class OutcomeTest {
    @Test
    void repeatsKeepTheFastestTimesAndTheHighestPeak() {
        assertThat(new Measured(5, 4, 300).then(new Measured(3, 6, 100))).isEqualTo(new Measured(3, 6, 300));
    }

    @Test
    void oneFailureSpoilsEveryRepeat() {
        Outcome good = new Measured(1, 1, 1);
        Outcome bad = new Failed("wrong rows");

        assertThat(good.then(bad).then(good)).isEqualTo(bad);
    }

    @Test
    void cpuSecondsAddUserAndSystemTime() {
        assertThat(Meter.parse(2, "1.50 0.25 81920\n")).isEqualTo(new Measured(2, 1.75, 81_920));
    }
}
