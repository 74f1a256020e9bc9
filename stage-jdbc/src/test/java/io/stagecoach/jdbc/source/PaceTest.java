package io.stagecoach.jdbc.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PaceTest {
    @Test
    void lanesQueueForOneRateAndIdleTimeIsNotSavedUp() {
        Pace pace = new Pace(100);
        long later = System.nanoTime() + TimeUnit.HOURS.toNanos(1);
        assertThat(LongStream.range(0, 3).map(lane -> TimeUnit.NANOSECONDS.toMillis(pace.reserve(10, later))))
                .containsExactly(0L, 100L, 200L);
    }
}
