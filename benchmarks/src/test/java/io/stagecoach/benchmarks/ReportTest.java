package io.stagecoach.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.benchmarks.Outcome.Failed;
import io.stagecoach.benchmarks.Outcome.Measured;
import io.stagecoach.benchmarks.Outcome.Skipped;
import io.stagecoach.benchmarks.Report.Line;
import io.stagecoach.benchmarks.Tool.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ReportTest {
    private final Report report = new Report();

    @Test
    void ratiosCompareWithTheFastestPeerAndTheFloor() {
        report.add(
                "Copy",
                List.of(
                        new Line("psql", Role.FLOOR, 6000, new Measured(2, 1, 10_240)),
                        new Line("stagecoach", Role.SUBJECT, 6000, new Measured(3, 2.5, 102_400)),
                        new Line("slow", Role.PEER, 600, new Measured(2, 30, 1)),
                        new Line("fast", Role.PEER, 6000, new Measured(12, 15, 1)),
                        new Line("absent", Role.PEER, 6000, new Skipped("not installed"))));

        assertThat(report.markdown())
                .contains(
                        "| stagecoach | 3.00 | 2,000 | 2.50 | 100 | 4.00 | 1.50 |",
                        "| absent | skipped: not installed |");
        assertThat(report.hasFailure()).isFalse();
    }

    @Test
    void failedPeerGivesNoRatio() {
        report.add(
                "Copy",
                List.of(
                        new Line("stagecoach", Role.SUBJECT, 6000, new Measured(3, 2.5, 102_400)),
                        new Line("wrong", Role.PEER, 6000, new Failed("exit status 1"))));

        assertThat(report.markdown()).contains("| 100 |  |  |", "| wrong | failed: exit status 1 |");
        assertThat(report.hasFailure()).isTrue();
    }
}
