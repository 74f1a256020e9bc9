package io.stagecoach.server.pipelines;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When a pipeline starts by itself. A schedule with set hours runs once for each time on a day when the clocks change: at
 * the end of a gap, and the first time round in a repeat. One for every hour follows the clock.
 */
public record Schedule(String cron, ZoneId timeZone, Map<String, String> parameters) {
    private static final int FIELDS = 6;
    private static final int HOURS = 2;
    private static final int MAX_CHARACTERS = 200;

    /** How a schedule is shown. */
    public record View(
            String cron, String timeZone, @Nullable Instant next) {}

    /**
     * The document's schedule, if it has one whose shape is right.
     *
     * @throws DocumentException if it can't be used
     */
    public static Optional<Schedule> of(Node document) {
        if (!(document instanceof Node.Members root
                && root.find("schedule") instanceof Node.Members written
                && written.find("cron") instanceof Node.Scalar cron)) {
            return Optional.empty();
        }
        if (!PipelineFile.referencesIn(written).isEmpty()) {
            throw new DocumentException("references don't work in a schedule", written.position());
        }
        Map<String, String> parameters = new LinkedHashMap<>();
        if (written.find("parameters") instanceof Node.Members given) {
            given.members().keySet().forEach(name -> parameters.put(name, Outline.textOf(given, name)));
        }
        Schedule schedule = new Schedule(
                cron.text().strip(), zoneOf(written.find("timeZone") == null ? root : written), parameters);
        try {
            if (schedule.next(Instant.now()).isEmpty()) {
                throw new DocumentException("this schedule's time never comes", cron.position());
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new DocumentException(
                    "`cron` is a minute, hour, day, month and weekday, such as \"30 2 * * MON-FRI\": " + e.getMessage(),
                    cron.position());
        }
        return Optional.of(schedule);
    }

    private static ZoneId zoneOf(Node.Members owner) {
        if (!(owner.find("timeZone") instanceof Node.Scalar name)) {
            return ZoneId.of("UTC");
        }
        try {
            return ZoneId.of(name.text());
        } catch (DateTimeException e) {
            String meant = ZoneId.getAvailableZoneIds().stream()
                    .filter(zone -> zone.endsWith("/" + name.text()))
                    .sorted()
                    .findFirst()
                    .orElse(name.text());
            throw new DocumentException(
                    "a schedule can't be in the time zone \"" + name.text() + "\"."
                            + Suggestions.offer(meant, ZoneId.getAvailableZoneIds()),
                    name.position());
        }
    }

    public View view() {
        return new View(cron, timeZone.getId(), next(Instant.now()).orElse(null));
    }

    /** The first time after the given one. The library sees only fixed offsets, one stretch between changes at a time. */
    public Optional<Instant> next(Instant after) {
        List<String> fields = fields();
        ExecutionTime times = ExecutionTime.forCron(parser().parse(String.join(" ", fields)));
        boolean setHours = !fields.get(HOURS).equals("*");
        ZoneRules rules = timeZone.getRules();
        Instant from = after.truncatedTo(ChronoUnit.SECONDS);
        Instant stretch = from;
        while (true) {
            Instant time = times.nextExecution(from.atZone(rules.getOffset(stretch)))
                    .map(ZonedDateTime::toInstant)
                    .orElse(null);
            ZoneOffsetTransition began = rules.previousTransition(stretch.plusSeconds(1));
            ZoneOffsetTransition change = rules.nextTransition(stretch);
            if (time == null) {
                return Optional.empty();
            } else if (change != null && !time.isBefore(change.getInstant())) {
                if (setHours && time.isBefore(change.getInstant().plus(change.getDuration()))) {
                    return Optional.of(change.getInstant());
                }
                stretch = change.getInstant();
                from = stretch.minusSeconds(1);
            } else if (setHours
                    && began != null
                    && time.isBefore(began.getInstant().minus(began.getDuration()))) {
                from = time;
            } else {
                return Optional.of(time);
            }
        }
    }

    private List<String> fields() {
        List<String> fields = new ArrayList<>(List.of(cron.split("\\s+", -1)));
        if (fields.size() == FIELDS - 1) {
            fields.add(0, "0");
        }
        if (fields.size() != FIELDS || cron.length() > MAX_CHARACTERS) {
            throw new IllegalArgumentException(
                    "it takes five fields, or six with seconds first, in at most " + MAX_CHARACTERS + " characters");
        }
        return fields;
    }

    private static CronParser parser() {
        return new CronParser(CronDefinitionBuilder.defineCron()
                .withSeconds()
                .withValidRange(0, 59)
                .withStrictRange()
                .and()
                .withMinutes()
                .withValidRange(0, 59)
                .withStrictRange()
                .and()
                .withHours()
                .withValidRange(0, 23)
                .withStrictRange()
                .and()
                .withDayOfMonth()
                .withValidRange(1, 31)
                .withStrictRange()
                .and()
                .withMonth()
                .withValidRange(1, 12)
                .withStrictRange()
                .and()
                .withDayOfWeek()
                .withValidRange(0, 7)
                .withMondayDoWValue(1)
                .withIntMapping(7, 0)
                .withStrictRange()
                .and()
                .instance());
    }
}
