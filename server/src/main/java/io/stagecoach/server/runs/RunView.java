package io.stagecoach.server.runs;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.StageReport;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.RunIds;
import io.stagecoach.server.pipelines.Outline;
import io.stagecoach.server.wire.Wire;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A run as the API and the history have it. */
public record RunView(
        long id,
        String pipeline,
        Status status,
        boolean stopping,
        Trigger trigger,
        @Nullable Long resumes,
        boolean follow,
        @Nullable String runId,
        Map<String, String> parameters,
        Instant started,
        @Nullable Instant ended,
        double seconds,
        @Nullable String code,
        @Nullable String message,
        long read,
        long written,
        long errors,
        @Nullable Double rate) {
    /** Where a run stands. */
    public enum Status {
        RUNNING,
        SUCCEEDED,
        FAILED,
        INVALID,
        STOPPED,
        INTERRUPTED,
        SKIPPED
    }

    /** What started a run. */
    public enum Trigger {
        API,
        SCHEDULE,
        RESUME
    }

    /** A run with its stages. */
    public record Detail(RunView run, Outline graph, List<StageCounts> stages) {}

    /** One stage's part. */
    public record StageCounts(
            String id,
            Descriptor.Kind kind,
            long read,
            long written,
            long errors,
            double rate,
            @Nullable Long expected,
            @Nullable String guarantee,
            Map<String, String> counters) {
        static StageCounts of(String id, StageReport stage, double rate) {
            Map<String, String> counters = new TreeMap<>();
            stage.counters().forEach((name, count) -> counters.put(name, count.toString()));
            return new StageCounts(
                    id,
                    stage.kind(),
                    stage.counts().read(),
                    stage.counts().written(),
                    stage.counts().errors(),
                    rate,
                    stage.expectedRows() > 0 ? stage.expectedRows() : null,
                    stage.guarantee().map(Report::word).orElse(null),
                    counters);
        }
    }

    static RunView begun(
            long id, String pipeline, Trigger trigger, @Nullable Long resumes, Request request, Set<String> secret) {
        return new RunView(
                id,
                pipeline,
                Status.RUNNING,
                false,
                trigger,
                resumes,
                request.follow(),
                Wire.unlessEmpty(RunIds.given(request.runId())),
                request.shownParameters(secret),
                Wire.now(),
                null,
                0,
                null,
                null,
                0,
                0,
                0,
                null);
    }

    /** This run with the counts of a report. */
    RunView at(Status now, Report report, boolean told, double readRate) {
        boolean running = now == Status.RUNNING;
        return new RunView(
                id,
                pipeline,
                now,
                running && told,
                trigger,
                resumes,
                follow,
                runId,
                parameters,
                started,
                running ? null : started.plusMillis(report.elapsed().toMillis()),
                report.elapsed().toMillis() / 1000.0,
                Wire.unlessEmpty(report.code()),
                Wire.unlessEmpty(report.message()),
                sum(report, Descriptor.Kind.SOURCE, stage -> stage.counts().read()),
                sum(report, Descriptor.Kind.TARGET, stage -> stage.counts().written()),
                sum(report, null, stage -> stage.counts().errors()),
                running ? readRate : null);
    }

    /** This run, ended without a report of its own. */
    RunView endedAs(Status end, String why, String explanation) {
        return new RunView(
                id,
                pipeline,
                end,
                false,
                trigger,
                resumes,
                follow,
                runId,
                parameters,
                started,
                started.plusMillis(Math.round(seconds * 1000)),
                seconds,
                why,
                explanation,
                read,
                written,
                errors,
                null);
    }

    /** @param kind null for all stages */
    static long sum(Report report, Descriptor.@Nullable Kind kind, ToLongFunction<StageReport> count) {
        return report.stages().values().stream()
                .filter(stage -> kind == null || stage.kind() == kind)
                .mapToLong(count)
                .sum();
    }
}
