package io.stagecoach.server.runs;

import io.micrometer.core.instrument.MeterRegistry;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.engine.Watch;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.server.pipelines.PipelineFile;
import io.stagecoach.server.pipelines.PipelineFolder;
import io.stagecoach.server.secrets.MaskedText;
import io.stagecoach.server.secrets.SecretOptions;
import io.stagecoach.server.wire.Refusal;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts and stops runs, at most one of each pipeline, and keeps the history in step with them. */
public final class Runs {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final String OVERLAP = "already-running";
    private static final String INTERRUPTED = "The server ended before the run did.";

    final Map<String, LiveRun> running = new ConcurrentHashMap<>();

    /** The rows of each pipeline's latest run. */
    final Map<String, Map.Entry<Long, Watch>> watched = new ConcurrentHashMap<>();

    private final Host host;
    private final PipelineFolder folder;
    private final SecretOptions secrets;
    private final History history;
    private final RunMetrics metrics;
    private final LogSink log;
    private volatile boolean closing;

    public Runs(
            Host host,
            PipelineFolder folder,
            SecretOptions secrets,
            History history,
            MeterRegistry registry,
            LogSink log) {
        this.host = host;
        this.folder = folder;
        this.secrets = secrets;
        this.history = history;
        this.metrics = new RunMetrics(registry, running);
        this.log = log;
    }

    public int count() {
        return running.size();
    }

    public RunView start(String name, Request request) {
        return start(folder.get(name), request, RunView.Trigger.API, null);
    }

    /** Starts a run whose time has come, or records why not. */
    synchronized void startScheduled(PipelineFile file, Request request) {
        if (running.containsKey(file.name())) {
            RunView skipped = begun(file, request, RunView.Trigger.SCHEDULE, null)
                    .endedAs(RunView.Status.SKIPPED, OVERLAP, "The pipeline was still running.");
            history.add(skipped, null);
            metrics.ended(skipped);
        } else if (!closing) {
            start(file, request, RunView.Trigger.SCHEDULE, null);
        }
    }

    private RunView begun(PipelineFile file, Request request, RunView.Trigger trigger, @Nullable Long resumes) {
        return RunView.begun(
                history.nextId(),
                file.name(),
                trigger,
                resumes,
                request,
                MaskedText.secretParametersOf(file.document(), secrets));
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private synchronized RunView start(
            PipelineFile file, Request request, RunView.Trigger trigger, @Nullable Long resumes) {
        if (closing) {
            throw new Refusal(503, "stopping", "The server is stopping.");
        }
        requireIdle(file.name());
        RunView begun = begun(file, request, trigger, resumes);
        // Until its first commit, a restart that is resumed would carry on from the checkpoint that it was to forget.
        boolean resumable = request.restart() != RunOptions.Restart.AFRESH;

        Pipeline pipeline = file.document() instanceof Node.Empty
                ? Pipeline.read(file.path(), request.parameters())
                : Pipeline.of(file.document(), file.path(), request.parameters());
        LiveRun run = new LiveRun(begun, request, host.admit(file.name(), pipeline, file.document()));
        try {
            history.add(begun, resumable ? request.resumed() : null);
        } catch (RuntimeException e) {
            host.leave(run.guest, "");
            throw e;
        }
        run.resumable = resumable;
        running.put(file.name(), run);
        watched.put(file.name(), Map.entry(begun.id(), run.watch));
        Thread thread = new Thread(() -> see(run), "stagecoach-host");
        thread.setDaemon(true);
        // The run's threads inherit it, so that the API answers however busy they are.
        thread.setPriority(Thread.MIN_PRIORITY);
        thread.start();
        return begun;
    }

    public void requireIdle(String name) {
        if (running.containsKey(name)) {
            throw Refusal.conflict(OVERLAP, "The pipeline \"" + name + "\" is running.");
        }
    }

    private void see(LiveRun run) {
        String code = "";
        try {
            log.log(Level.INFO, run.begun.pipeline(), "run " + run.begun.id() + " has started");
            Request request = run.request;
            Report report = run.guest.explain(
                    run.guest.run.execute(new RunOptions(request.follow(), request.runId(), request.restart())));
            code = report.code();
            run.guest.noteDenialIn(report);
            record(run, report);
        } catch (RuntimeException | Error e) {
            log.log(Level.ERROR, run.begun.pipeline(), "the end of run " + run.begun.id() + " can't be recorded: " + e);
        } finally {
            running.remove(run.begun.pipeline(), run);
            host.leave(run.guest, code);
            run.ended.countDown();
        }
    }

    private void record(LiveRun run, Report ending) {
        RunView.Status status = statusOf(run, ending);
        Report report = status == RunView.Status.INTERRUPTED ? ending.withMessage(INTERRUPTED) : ending;
        note(run, report);
        Map<History.Part, String> parts = new HashMap<>();
        for (History.Part part : History.Part.values()) {
            parts.put(part, run.json(part, status, report));
        }
        RunView view = run.detail(status, report).run();
        metrics.ended(view);
        history.end(view, parts, status == RunView.Status.INTERRUPTED);
        running.remove(view.pipeline(), run);
        log.log(
                status == RunView.Status.FAILED || status == RunView.Status.INVALID ? Level.WARNING : Level.INFO,
                view.pipeline(),
                "run " + view.id() + ": " + Report.word(status) + ", " + view.written() + " rows written. "
                        + report.message());
    }

    private RunView.Status statusOf(LiveRun run, Report report) {
        boolean cutShort = report.status() == Report.Status.STOPPED || report.status() == Report.Status.FAILED;
        if (closing && cutShort && !run.told && !run.guest.blamed) {
            return RunView.Status.INTERRUPTED;
        }
        return report.code().equals(OVERLAP) && run.begun.trigger() == RunView.Trigger.SCHEDULE
                ? RunView.Status.SKIPPED
                : RunView.Status.valueOf(report.status().name());
    }

    /** @param id null for whichever run of the pipeline is under way */
    public RunView stop(String pipeline, @Nullable Long id) {
        LiveRun run = running.get(pipeline);
        if (run == null || (id != null && id != run.begun.id())) {
            throw Refusal.conflict(
                    "not-running",
                    id == null ? "The pipeline \"" + pipeline + "\" is not running." : "Run " + id + " has ended.");
        }
        history.askToStop(run.begun.id());
        run.told = true;
        run.guest.cancel();
        return run.view();
    }

    /** Call it every second. */
    public void tick() {
        List<RunView> advanced = new ArrayList<>();
        for (LiveRun run : running.values()) {
            note(run, run.guest.run.progress());
            run.takeNews().ifPresent(advanced::add);
            if (run.told) {
                run.guest.cancel();
            }
        }
        if (!advanced.isEmpty()) {
            history.advance(advanced);
        }
    }

    private void note(LiveRun run, Report report) {
        run.throughput.add(report);
        metrics.count(run, report);
        if (!run.resumable
                && RunView.sum(
                                report,
                                Descriptor.Kind.TARGET,
                                stage -> stage.counts().written())
                        > 0
                && run.begun.runId() == null) {
            history.allowResume(run.begun.id(), run.request.resumed());
            run.resumable = true;
        }
    }

    /** Lets go of the rows of pipelines that are gone. */
    void retainRows(Set<String> pipelines) {
        watched.keySet().removeIf(name -> !pipelines.contains(name) && !running.containsKey(name));
    }

    /** Settles the runs that the last server left, and takes up those that nobody stopped. */
    public void resumeInterrupted() {
        for (History.Unfinished left : history.unfinished()) {
            RunView run = left.run();
            Optional<PipelineFile> file = folder.find(run.pipeline());
            Request request = left.request();
            if (left.stopAsked()) {
                history.end(run.endedAs(RunView.Status.STOPPED, "stopped", "The run was stopped."), Map.of(), false);
            } else if (request == null || file.isEmpty() || running.containsKey(run.pipeline())) {
                String why = request == null
                        ? "It began afresh, so start it again in that way."
                        : "Its pipeline is gone or running.";
                history.end(
                        run.endedAs(RunView.Status.INTERRUPTED, "not-resumed", INTERRUPTED + " " + why),
                        Map.of(),
                        false);
            } else {
                history.end(run.endedAs(RunView.Status.INTERRUPTED, "interrupted", INTERRUPTED), Map.of(), true);
                start(file.get(), request, RunView.Trigger.RESUME, run.id());
            }
        }
    }

    /** Interrupts the runs, and waits for them to roll back. */
    public void close() throws InterruptedException {
        synchronized (this) {
            closing = true;
        }
        Instant deadline = Instant.now().plus(PATIENCE);
        for (LiveRun run : List.copyOf(running.values())) {
            do {
                host.guests.forEach(Guest::cancel);
            } while (!run.ended.await(1, TimeUnit.SECONDS) && Instant.now().isBefore(deadline));
        }
    }
}
