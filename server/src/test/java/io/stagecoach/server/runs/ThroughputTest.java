package io.stagecoach.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ThroughputTest {
    @Test
    void aLongRunKeepsItsWholeLengthInFewPoints() {
        Throughput throughput = new Throughput(Instant.EPOCH);
        for (int second = 1; second <= 5001; second++) {
            StageReport source = new StageReport(
                    Descriptor.Kind.SOURCE, new Counts(900 + 70L * second, 0, 0), 900, 0, Optional.empty(), Map.of());
            throughput.add(new Report(
                    "p",
                    "",
                    Report.Status.RUNNING,
                    "",
                    "",
                    Instant.EPOCH,
                    Duration.ofSeconds(second),
                    Map.of("in", source),
                    List.of()));
        }
        List<Throughput.Point> points = throughput.points();
        assertThat(points).hasSizeBetween(150, 300).allMatch(point -> point.read() == 70);
        assertThat(points.get(points.size() - 1).time()).isEqualTo(Instant.ofEpochSecond(5001));
        assertThat(throughput.rateOf("in")).isEqualTo(70);
    }
}
