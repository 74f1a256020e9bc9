package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.Counts;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SummaryTest {
    @Test
    void whatAStageCountedIsShownUnlessItIsZero() {
        Map<String, Long> counters = Map.of("unmatched updates", 1200L, "unmatched deletes", 0L);
        StageReport target = new StageReport(Descriptor.Kind.TARGET, Counts.NONE, 0, 0, Optional.empty(), counters);
        Report report = new Report(
                "p",
                "",
                Report.Status.SUCCEEDED,
                "",
                "",
                Instant.EPOCH,
                Duration.ZERO,
                Map.of("out", target),
                List.of());
        ByteArrayOutputStream shown = new ByteArrayOutputStream();

        Summary.show(report, new Console(OutputStream.nullOutputStream(), new PrintStream(shown, true, UTF_8), false));

        assertThat(shown.toString(UTF_8))
                .contains("out: unmatched updates: 1,200")
                .doesNotContain("deletes");
    }
}
