package io.stagecoach.server.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.runtime.document.Yaml;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static List<String> times(String cron, String zone, String after, int count) {
        Schedule schedule = new Schedule(cron, ZoneId.of(zone), Map.of());
        return Stream.iterate(
                        OffsetDateTime.parse(after).toInstant(),
                        time -> schedule.next(time).orElseThrow())
                .skip(1)
                .limit(count)
                .map(time -> time.atZone(schedule.timeZone()).toOffsetDateTime().toString())
                .toList();
    }

    @Test
    void aTimeInAGapRunsOnceAtItsEnd() {
        assertThat(times("15,30 2 * * *", "Europe/Paris", "2027-03-27T02:20+01:00", 3))
                .containsExactly("2027-03-27T02:30+01:00", "2027-03-28T03:00+02:00", "2027-03-29T02:15+02:00");
        assertThat(times("0 2,3 * * *", "Europe/Paris", "2027-03-28T00:00+01:00", 2))
                .containsExactly("2027-03-28T03:00+02:00", "2027-03-29T02:00+02:00");
        assertThat(times("0 0 * * *", "America/Santiago", "2027-09-04T12:00-04:00", 2))
                .containsExactly("2027-09-05T01:00-03:00", "2027-09-06T00:00-03:00");
    }

    @Test
    void aRepeatedTimeRunsOnce() {
        assertThat(times("30 2 * * *", "Europe/Paris", "2027-10-30T12:00+02:00", 2))
                .containsExactly("2027-10-31T02:30+02:00", "2027-11-01T02:30+01:00");
        assertThat(times("30 2 * * *", "Europe/Paris", "2027-10-31T02:10+01:00", 1))
                .as("after a restart in the repeat")
                .containsExactly("2027-11-01T02:30+01:00");
        assertThat(times("0 3 * * *", "Europe/Paris", "2027-10-30T12:00+02:00", 1))
                .containsExactly("2027-10-31T03:00+01:00");
    }

    @Test
    void anHourlyScheduleFollowsTheClock() {
        assertThat(times("30 * * * *", "Europe/Paris", "2027-10-31T02:00+02:00", 3))
                .containsExactly("2027-10-31T02:30+02:00", "2027-10-31T02:30+01:00", "2027-10-31T03:30+01:00");
        assertThat(times("30 * * * *", "Europe/Paris", "2027-03-28T01:00+01:00", 2))
                .containsExactly("2027-03-28T01:30+01:00", "2027-03-28T03:30+02:00");
    }

    @Test
    void everyDayOfAYearHasOneRunInAnyZone() {
        Random random = new Random(8);
        for (String zone : List.of(
                "America/New_York", "Australia/Lord_Howe", "Asia/Beirut", "Africa/Casablanca", "Asia/Kolkata")) {
            String cron = random.nextInt(60) + " " + random.nextInt(3) + " * * *";
            List<String> days = times(cron, zone, "2027-01-01T12:00Z", 366).stream()
                    .map(time -> time.substring(0, 10))
                    .toList();
            assertThat(days).as(cron + " in " + zone).doesNotHaveDuplicates().endsWith("2028-01-02");
        }
    }

    @Test
    void daysAndWeekdaysAreThoseOfUnix() {
        assertThat(times("0 6 15 * SUN", "UTC", "2027-01-09T00:00Z", 3))
                .containsExactly("2027-01-10T06:00Z", "2027-01-15T06:00Z", "2027-01-17T06:00Z");
        assertThat(times("0 0 29 2 *", "Europe/Paris", "2027-01-01T00:00Z", 1))
                .containsExactly("2028-02-29T00:00+01:00");
        assertThat(times("*/20 0 0 * * 1-5", "UTC", "2027-01-02T00:00Z", 2))
                .containsExactly("2027-01-04T00:00Z", "2027-01-04T00:00:20Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {cron: 61 * * * *}                         | `cron` is
            {cron: daily}                              | five fields
            {cron: 0 0 30 2 *}                         | never comes
            {cron: 0 0 * * *, timeZone: Europe/Pariss} | Europe/Paris"?
            {cron: 0 0 * * *, timeZone: Paris}         | Europe/Paris"?
            {cron: "${env:WHEN}"}                      | references
            """)
    void aMistakeIsNamed(String schedule, String message) {
        assertThatThrownBy(() -> Schedule.of(Yaml.read("schedule: " + schedule)))
                .hasMessageContaining(message);
    }
}
