package io.stagecoach.server.runs;

import static java.util.Objects.requireNonNullElse;

import io.stagecoach.runtime.engine.Watch;
import io.stagecoach.server.pipelines.Outline;
import io.stagecoach.server.wire.Refusal;
import io.stagecoach.server.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers questions about runs: from the run itself while it lasts, and from the history after that. */
public final class RunReader {
    private final Runs runs;
    private final History history;

    /** @param next where the following page starts */
    public record Page(List<RunView> runs, @Nullable Long next) {}

    public RunReader(Runs runs, History history) {
        this.runs = runs;
        this.history = history;
    }

    public Page page(@Nullable String pipeline, RunView.@Nullable Status status, long before, int limit) {
        List<RunView> found = history.page(pipeline, status, before, limit + 1);
        return new Page(
                found.stream().limit(limit).map(this::live).toList(),
                found.size() > limit ? found.get(limit - 1).id() : null);
    }

    /** The pipeline's run that is under way, or else its latest. */
    public Optional<RunView> lastOf(String pipeline) {
        LiveRun run = runs.running.get(pipeline);
        return run != null
                ? Optional.of(run.view())
                : history.page(pipeline, null, Long.MAX_VALUE, 1).stream().findFirst();
    }

    public RunView get(long id) {
        return history.find(id).orElseThrow(() -> Refusal.notFound("There is no run " + id + "."));
    }

    private RunView live(RunView stored) {
        return stored.status() == RunView.Status.RUNNING
                ? find(stored.id()).map(LiveRun::view).orElse(stored)
                : stored;
    }

    private Optional<LiveRun> find(long id) {
        return runs.running.values().stream()
                .filter(run -> run.begun.id() == id)
                .findFirst();
    }

    /** One part of a run as JSON. */
    public String part(long id, History.Part part) {
        return find(id).map(run -> run.json(part, RunView.Status.RUNNING, run.guest.run.progress()))
                .or(() -> history.part(id, part))
                .orElseGet(() -> Wire.write(missing(get(id), part)));
    }

    /** A run that was skipped, or that was killed with the server, has only its summary. */
    private static Object missing(RunView run, History.Part part) {
        return switch (part) {
            case DETAIL -> new RunView.Detail(run, new Outline(List.of(), List.of()), List.of());
            case REPORT ->
                Map.of(
                        "status", run.status(),
                        "pipeline", run.pipeline(),
                        "message", requireNonNullElse(run.message(), ""),
                        "started", run.started(),
                        "seconds", run.seconds(),
                        "stages", Map.of(),
                        "errorRows", List.of());
            case THROUGHPUT, ERRORS -> List.of();
        };
    }

    /** @param stage null for all */
    public List<Rows.Rejected> errors(long id, @Nullable String stage) {
        return Stream.of(Wire.read(part(id, History.Part.ERRORS), Rows.Rejected[].class))
                .filter(row -> stage == null || row.stage().equals(stage))
                .toList();
    }

    public List<Rows> rows(long id, String stage) {
        Map.Entry<Long, Watch> latest = runs.watched.get(get(id).pipeline());
        return latest == null || latest.getKey() != id
                ? List.of()
                : Rows.of(latest.getValue().samples().stream()
                        .filter(sample -> sample.stage().equals(stage))
                        .toList());
    }
}
