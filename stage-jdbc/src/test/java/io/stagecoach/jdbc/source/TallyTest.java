package io.stagecoach.jdbc.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TallyTest {
    @Test
    void surplusIsExactAtAnySizeAndSurvivesStorage() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 60; round++) {
            long bound = List.of(50L, 5000L, Sketch.PRIME).get(round % 3);
            long[] kept = random.longs(random.nextInt(6000), 0, bound).toArray();
            long[] gone = random.longs(random.nextInt(500), 0, bound).toArray();
            long[] added = random.longs(random.nextInt(700), 0, bound).toArray();
            Map<Long, Integer> expected = new HashMap<>();
            LongStream.of(added).forEach(print -> expected.merge(print, 1, Integer::sum));
            LongStream.of(gone).forEach(print -> expected.merge(print, -1, Integer::sum));
            Tally.Counts surplus =
                    stored(kept, added).surplusOver(stored(gone, kept)).orElseThrow();
            expected.forEach((print, count) -> {
                int taken = 0;
                while (surplus.take(print)) {
                    taken++;
                }
                assertThat(taken).isEqualTo(Math.max(0, count));
            });
            assertThat(surplus.isEmpty()).isTrue();
        }
    }

    @Test
    void differenceThatIsTooLargeIsNotGuessed() throws IOException {
        long[] many = new Random(8).longs(5000, 0, Sketch.PRIME).toArray();
        assertThat(stored(many, new long[0]).surplusOver(new Tally())).isEmpty();
    }

    @Test
    void consecutiveNumbersStayExact() throws IOException {
        assertThat(stored(LongStream.range(0, 100_000).toArray(), new long[] {-1 + Sketch.PRIME})
                        .counts())
                .isPresent();
    }

    private static Tally stored(long[] first, long[] second) throws IOException {
        Tally tally = new Tally();
        tally.add(first);
        Tally other = new Tally();
        other.add(second);
        tally.add(other);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        tally.write(new DataOutputStream(bytes));
        assertThat(bytes.size()).isLessThan(33_000);
        return Tally.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
    }
}
