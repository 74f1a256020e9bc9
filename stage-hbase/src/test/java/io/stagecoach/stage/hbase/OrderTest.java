package io.stagecoach.stage.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Test;

class OrderTest {
    @Test
    void timestampsRiseWhenTheClockStandsOrGoesBack() throws InterruptedException {
        AtomicLong clock = new AtomicLong(100);
        Timestamps timestamps = new Timestamps(clock::get, 0);
        List<Long> given = new ArrayList<>();
        for (long time : new long[] {100, 100, 50, 200}) {
            clock.set(time);
            given.add(timestamps.next());
        }
        assertThat(given).containsExactly(100L, 101L, 102L, 200L);
    }

    @Test
    void theLastHalfMillionKeysAreRemembered() {
        RecentKeys keys = new RecentKeys();
        assertThat(IntStream.range(0, 1_200_000).filter(key -> keys.note(Bytes.toBytes(key), true)))
                .isEmpty();
        assertThat(IntStream.range(700_000, 701_000).allMatch(key -> keys.note(Bytes.toBytes(key), false)))
                .isTrue();
        assertThat(keys.note(Bytes.toBytes(700_000), true)).isFalse();
    }
}
