package io.stagecoach.stage.transform.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.api.Conversion;
import io.stagecoach.api.Type;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlowStagesTest {
    private static final Conversion CONVERSION = new Conversion(Optional.empty());

    @Test
    void theTighterLimitSetsThePace() {
        Throttle.Config limits = new Throttle.Config(Optional.of(100L), Optional.of(1000L));
        assertThat(Throttle.nanosFor(50, 100, limits)).isEqualTo(0.5e9);
        assertThat(Throttle.nanosFor(50, 2000, limits)).isEqualTo(2e9);
    }

    @Test
    void lanesQueueAndIdleTimeIsNotSavedUp() {
        AtomicLong due = new AtomicLong();
        assertThat(Throttle.reserve(due, 10, 0)).isZero();
        assertThat(Throttle.reserve(due, 10, 4)).isEqualTo(6);
        assertThat(Throttle.reserve(due, 10, 1000)).isZero();
        assertThat(Throttle.reserve(due, 10, 1000)).isEqualTo(10);
    }

    @Test
    void randomValuesKeepToTheirBounds() {
        assertThat(Stream.generate(ranged("1", "3").maker(Type.INTEGER, CONVERSION))
                        .limit(500)
                        .distinct())
                .containsExactlyInAnyOrder(1L, 2L, 3L);
        assertThat(Stream.generate(ranged("2", "4").maker(Type.TEXT, CONVERSION))
                        .limit(100))
                .allMatch(text -> String.valueOf(text).matches("\\w{2,4}"));
        assertThatThrownBy(() -> ranged("2", "1").maker(Type.DOUBLE, CONVERSION))
                .hasMessageContaining("above");
    }

    private static Recipe ranged(String min, String max) {
        return new Recipe("", Optional.empty(), Optional.of(min), Optional.of(max), Optional.empty());
    }
}
