package io.stagecoach.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class UsualTimesTest {
    @Test
    void agreesWithSimpleDateFormat() throws ParseException {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57));
            long millis = random.nextLong(-12_200_000_000_000L, 253_400_000_000_000L);
            for (String pattern : List.of(UsualTimes.TIMESTAMP, UsualTimes.DATE)) {
                SimpleDateFormat slow = new SimpleDateFormat(pattern, Locale.ENGLISH);
                slow.setTimeZone(TimeZone.getTimeZone(offset));
                String text = slow.format(millis);
                assertThat(UsualTimes.format(millis, offset, pattern)).isEqualTo(text);
                assertThat(UsualTimes.parse(text).toInstant(offset))
                        .isEqualTo(slow.parse(text).toInstant());
            }
        }
    }

    @Test
    void leavesEverythingElseToIt() {
        for (String text : List.of(
                "1582-10-04", "2023-02-29", "2024-01-01T10:00:00", "2024-1-011", "yyyy-MM-dd", "2024-01-01 24:00:00")) {
            assertThat(UsualTimes.parse(text)).as(text).isNull();
        }
        assertThat(UsualTimes.format(Long.MIN_VALUE, ZoneOffset.UTC, UsualTimes.DATE))
                .isNull();
        assertThat(UsualTimes.format(0, ZoneOffset.UTC, "yyyyMMdd")).isNull();
    }
}
