package io.stagecoach.runtime.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
    @ParameterizedTest
    @CsvSource({
        // Microseconds a call and a row, and the fewest and most rows that it settles on.
        "0, 1, 4096, 4096",
        "0, 10000, 12, 50",
        "0, 2000000, 1, 2",
        "100000, 10, 4096, 4096",
        "600000, 10, 2048, 4096"
    })
    void onlyRowsThatTakeLongAreAskedForInFewer(long call, long row, int fewest, int most) {
        Pace pace = new Pace(4096, Duration.ofSeconds(1));
        List<Integer> sizes = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            sizes.add(pace.rows());
            pace.took(pace.rows(), 1000 * (call + row * pace.rows()));
        }
        assertThat(sizes.subList(12, 40)).allSatisfy(size -> assertThat(size).isBetween(fewest, most));
    }
}
