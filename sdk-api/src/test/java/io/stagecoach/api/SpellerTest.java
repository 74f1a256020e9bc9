package io.stagecoach.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpellerTest {
    private final Speller speller =
            new Speller(Spelling.DEFAULT, new Conversion(Optional.of(ZoneId.of("Asia/Shanghai"))));

    @Test
    void aTimeSurvivesMillisecondsAndText() {
        SplittableRandom random = new SplittableRandom(7);
        for (int round = 0; round < 2000; round++) {
            // Shanghai's clocks never skipped an afternoon.
            LocalDateTime time = LocalDate.of(random.nextInt(1, 9999), random.nextInt(1, 10), random.nextInt(1, 29))
                    .atTime(random.nextInt(12, 22), 5, 6);
            assertThat(speller.local(speller.parse(speller.text(time)))).isEqualTo(time);
        }
    }

    @Test
    void aFieldOutOfRangeNeitherRollsOverNorIsDropped() {
        assertThatThrownBy(() -> speller.parse("2024-02-30")).isInstanceOf(ValueException.class);
        assertThatThrownBy(() -> speller.parse("2024-02-03 25:00:00")).isInstanceOf(ValueException.class);
    }

    @Test
    void floatsAreSpelledAsDatabasesDo() {
        assertThat(Stream.of(100.0, 0.1f, 1e20, 1.5e-7).map(speller::text))
                .containsExactly("100", "0.1", "1e+20", "1.5e-07");
    }
}
