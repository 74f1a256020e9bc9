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
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static Report at(long seconds, long read, long errors, long expected) {
        StageReport source = new StageReport(
                Descriptor.Kind.SOURCE, new Counts(read, read, 0), 0, expected, Optional.empty(), Map.of());
        StageReport target =
                new StageReport(Descriptor.Kind.TARGET, new Counts(read, 0, errors), 0, 0, Optional.empty(), Map.of());
        return new Report(
                "p",
                "",
                Report.Status.RUNNING,
                "",
                "",
                Instant.EPOCH,
                Duration.ofSeconds(seconds),
                Map.of("in", source, "out", target),
                List.of());
    }

    @Test
    void theLineHasTheRateAndTheTimeLeft() {
        assertThat(Progress.line(at(1, 1000, 0, 0), at(3, 5000, 2, 255_000)))
                .isEqualTo("5,000 rows, 2,000/s, 2 rejected, 1%, about 2 min 5 s left");
    }

    @Test
    void thereIsNoEstimateOnceTheExpectedRowsAreExceeded() {
        assertThat(Progress.line(at(0, 0, 0, 10), at(1, 20, 0, 10))).isEqualTo("20 rows, 20/s");
    }

    @Test
    void aMessageOnATerminalTakesTheLiveLinesPlaceAndPutsItBack() {
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        Console console = new Console(OutputStream.nullOutputStream(), new PrintStream(shown, true, UTF_8), true);

        console.showStatus("5 rows");
        console.log(Level.WARNING, "in", "slow");

        assertThat(shown.toString(UTF_8)).isEqualTo("\r\u001b[K5 rows\r\u001b[Kwarning: in: slow\n5 rows");
    }
}
