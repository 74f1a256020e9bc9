package io.stagecoach.server.runs;

import static java.util.Objects.requireNonNull;

import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.server.pipelines.PipelineFile;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.pipelines.Schedule;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts pipelines when their time comes. Times that pass while the server is down are not made up for. */
public final class Scheduler {
    private final PipelineFolder folder;
    private final Runs runs;
    private final LogSink log;
    private final Map<String, Plan> plans = new ConcurrentHashMap<>();

    private record Plan(
            String version,
            @Nullable Schedule schedule,
            @Nullable Instant next) {}

    public Scheduler(PipelineFolder folder, Runs runs, LogSink log) {
        this.folder = folder;
        this.runs = runs;
        this.log = log;
    }

    /** One thread calls this every second. */
    public void tick(Instant now) {
        Set<String> names = new HashSet<>();
        for (PipelineFile file : folder.list()) {
            names.add(file.name());
            Plan plan = planOf(file, now);
            Schedule schedule = plan.schedule();
            if (schedule != null && plan.next() != null && !now.isBefore(plan.next())) {
                plans.put(
                        file.name(),
                        new Plan(plan.version(), schedule, schedule.next(now).orElse(null)));
                try {
                    runs.startScheduled(file, Request.scheduled(schedule.parameters()));
                } catch (RuntimeException e) {
                    log.log(Level.ERROR, file.name(), "its scheduled run can't start: " + e.getMessage());
                }
            }
        }
        plans.keySet().retainAll(names);
        runs.retainRows(names);
    }

    public Schedule.@Nullable View viewOf(PipelineFile file) {
        Plan plan = planOf(file, Instant.now());
        Schedule schedule = plan.schedule();
        return schedule == null
                ? null
                : new Schedule.View(schedule.cron(), schedule.timeZone().getId(), plan.next());
    }

    private Plan planOf(PipelineFile file, Instant now) {
        return requireNonNull(plans.compute(file.name(), (name, before) -> {
            if (before != null && before.version().equals(file.version())) {
                return before;
            }
            Schedule schedule = file.schedule().orElse(null);
            // An edit just as the time comes must not lose that run.
            Instant next = before != null && Objects.equals(before.schedule(), schedule)
                    ? before.next()
                    : schedule == null ? null : schedule.next(now).orElse(null);
            return new Plan(file.version(), schedule, next);
        }));
    }
}
