package io.stagecoach.runtime.engine;

import io.stagecoach.api.Load;
import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.log.StageLog;
import io.stagecoach.runtime.pipeline.Graph;
import io.stagecoach.runtime.pipeline.GraphReader;
import io.stagecoach.runtime.pipeline.Pipeline;
import io.stagecoach.runtime.pipeline.Problem;
import io.stagecoach.runtime.pipeline.Problems;
import io.stagecoach.runtime.pipeline.RowListener;
import io.stagecoach.runtime.state.PipelineState;
import io.stagecoach.runtime.state.RunIds;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run, check or preview of a pipeline. Any thread may watch or stop it, and interrupting one that waits for it stops it. */
public final class Run {
    private final Environment environment;
    private final Pipeline pipeline;
    private final Secrets secrets = new Secrets();
    private final Problems problems;
    private final Listeners listeners;
    private final Halt halt = new Halt();
    private final Instant started = Instant.now();
    private final long startedNanos = System.nanoTime();
    private volatile @Nullable Session session;
    private volatile @Nullable Execution execution;
    private volatile String runId = "";
    private volatile boolean audit;
    private volatile @Nullable Deployment deployment;
    private volatile Supervisor supervisor = Supervisor.NONE;
    private volatile @Nullable Watch watch;

    /** What is done with a flow that has no problems. It returns a remark for the report. */
    private interface Use {
        String apply(Session session, Flow flow);
    }

    public Run(Environment environment, Pipeline pipeline) {
        this.environment = environment;
        this.pipeline = pipeline;
        this.listeners = new Listeners(pipeline.attachments().listeners());
        this.problems = new Problems(pipeline.label(), secrets);
    }

    /**
     * Has the run log, as it ends, the grants that its stages lacked. Meanwhile they may read, connect and make new files
     * without one, so this is for the operator alone to ask.
     */
    public void audit() {
        audit = true;
    }

    /** Has a cluster move the rows, and a check say what can't run there. The caller closes it afterwards. */
    public Run on(Cluster cluster) {
        deployment = new Deployment(cluster);
        return this;
    }

    /** Adds a listener to a stage, before the run starts. */
    public Run listen(String stage, RowListener listener) {
        listeners.add(stage, listener);
        return this;
    }

    /** Has each row of {@code id} or {@code id.output} given to {@code lines} as a line of text, without secrets. */
    public Run tap(String output, Consumer<String> lines) {
        listeners.tap(output, lines);
        return this;
    }

    /** Names who hears of the run's calls and denials, before it starts. */
    public void supervise(Supervisor host) {
        supervisor = host;
    }

    /** Has the run keep the latest rows at each stage, before it starts. */
    public Watch watchLatest(int rows) {
        return keep(new Watch(secrets, rows, false));
    }

    /** Has the run or preview keep each dataset's first rows at each stage, before it starts. */
    public Watch watchFirst(int rows) {
        return keep(new Watch(secrets, rows, true));
    }

    private Watch keep(Watch made) {
        watch = made;
        return made;
    }

    /** The problems that were found, once the run, check or preview has ended. */
    public List<Problem> problems() {
        return problems.list();
    }

    /** Moves the rows. Every ending is a report, never an exception. */
    public Report execute(RunOptions options) {
        return perform(false, moving(options));
    }

    /** Starts to move the rows, and returns. The JVM does not end by itself while the run lasts. */
    public StartedRun start(RunOptions options) {
        Use use = moving(options);
        return environment.runs().start(this, () -> performHere(false, use), false);
    }

    private Use moving(RunOptions options) {
        runId = RunIds.given(options.runId());
        return (open, flow) -> {
            listeners.attach(open, flow, problems);
            checkPlacing(open, flow);
            if (options.follow() && flow.incremental().isEmpty()) {
                problems.add(Position.NONE, "--follow needs an incremental source, and this pipeline has none");
            }
            if (problems.count() > 0) {
                return "";
            }
            Notes.unread(flow).forEach(note -> open.log().log(Level.WARNING, note));
            Execution begun = new Execution(open, flow, options, listeners, execution);
            execution = begun;
            return begun.run();
        };
    }

    /** Lists the pipeline's problems. Its stages may connect, but change nothing. */
    public CheckResult check() {
        List<String> notes = new ArrayList<>();
        Report report = perform(true, (open, flow) -> {
            Notes.all(flow).forEach(note -> notes.add(secrets.mask(note)));
            notes.addAll(checkPlacing(open, flow));
            Notes.ofState(open, flow).forEach(note -> notes.add(secrets.mask(note)));
            return "";
        });
        if (report.status() != Report.Status.SUCCEEDED && problems.count() == 0) {
            problems.add(Position.NONE, report.message());
        }
        return new CheckResult(problems.list(), notes, report.code().equals("outage"));
    }

    private List<String> checkPlacing(Session open, Flow flow) {
        return open.deployment == null ? List.of() : open.deployment.check(open, flow, problems);
    }

    /** Reads about {@code rows} rows of each source and passes them through the processors. No target is opened. */
    public Preview preview(int rows) {
        AtomicReference<@Nullable Sampler> sampled = new AtomicReference<>();
        Report report = perform(true, (open, flow) -> {
            Sampler sampler = new Sampler(open, flow, rows);
            sampled.set(sampler);
            sampler.read(open, flow);
            return "";
        });
        Sampler sampler = sampled.get();
        return new Preview(report, sampler == null ? Map.of() : sampler.rows());
    }

    /** Reads the checkpoint, wherever it is kept. Nothing is written, and the pipeline may be running. */
    public StateResult showState() {
        return withState(true, (open, flow) -> {});
    }

    /** Changes values of one split's offset. No rows are touched, and the pipeline must not be running. */
    public StateResult setOffset(OffsetChange change) {
        return editState(editor -> editor.set(change));
    }

    /** Has the next run read everything again. No rows are touched, and the pipeline must not be running. */
    public StateResult resetState() {
        return editState(StateEditor::reset);
    }

    private StateResult editState(Consumer<StateEditor> edit) {
        return withState(false, (open, flow) -> {
            try (PipelineState state = flow.lockState(open)) {
                edit.accept(new StateEditor(open, flow, state));
            }
        });
    }

    private StateResult withState(boolean preview, BiConsumer<Session, Flow> first) {
        AtomicReference<@Nullable SavedState> found = new AtomicReference<>();
        Report report = perform(preview, (open, flow) -> {
            open.commitsAsItGoes = flow.mode() != Load.Mode.ONCE;
            first.accept(open, flow);
            found.set(SavedState.read(open, flow));
            return "";
        });
        return new StateResult(report, Optional.ofNullable(found.get()));
    }

    /** Where the run stands. */
    public Report progress() {
        return report(Report.Status.RUNNING, "", "");
    }

    /** Cancels the stages and has the run roll back what it has not committed. It returns before the run has ended. */
    public void stop() {
        halt.raise(RunFailure.stopped());
        halt.cancelInstances();
    }

    private Report perform(boolean preview, Use use) {
        if (Thread.currentThread().isInterrupted()) {
            stop();
        }
        return environment
                .runs()
                .start(
                        this,
                        () -> performHere(preview, use),
                        Thread.currentThread().isDaemon())
                .awaitOrCancel();
    }

    private Report performHere(boolean preview, Use use) {
        Report report;
        do {
            report = performOnce(preview, use);
        } while (report.code().equals(RunFailure.OUTGROWN));
        return report;
    }

    private Report performOnce(boolean preview, Use use) {
        try {
            Optional<Graph> graph = GraphReader.read(pipeline, environment.catalog(), secrets, problems);
            if (graph.isEmpty()) {
                return refused(false);
            }
            Deployment cluster = deployment;
            try (Session open = Session.open(
                    environment, cluster == null ? graph.get() : cluster.sized(graph.get()), secrets, halt, preview)) {
                open.deployment = cluster;
                open.supervisor = supervisor;
                session = open;
                open.beginSandboxes(audit);
                for (String name : graph.get().unusedParameters()) {
                    open.log().log(Level.WARNING, pipeline.label() + " does not use the parameter \"" + name + "\"");
                }
                FlowBuilder builder = new FlowBuilder(open, problems);
                Flow flow = builder.build();
                flow.notePromises();
                Watch watching = watch;
                if (watching != null) {
                    watching.expect(flow);
                    open.watch = watching;
                }
                String remark = problems.count() == 0 ? use.apply(open, flow) : "";
                return problems.count() == 0
                        ? report(Report.Status.SUCCEEDED, "", remark)
                        : refused(builder.metOutage());
            }
        } catch (RuntimeException | Error thrown) {
            return failed(RunFailure.of(thrown));
        }
    }

    private Report refused(boolean outage) {
        String message = problems.list().stream().map(Problem::toString).collect(Collectors.joining("\n"));
        return outage
                ? report(Report.Status.FAILED, "outage", message)
                : report(Report.Status.INVALID, "invalid", message);
    }

    private Report failed(RunFailure failure) {
        if (failure.getCause() != null) {
            new StageLog(environment.log(), environment.threshold(), secrets, "")
                    .log(Level.DEBUG, "the run failed", failure.getCause());
        }
        Execution begun = execution;
        return report(
                failure.isStop()
                        ? Report.Status.STOPPED
                        : failure.isInvalid() && begun == null ? Report.Status.INVALID : Report.Status.FAILED,
                failure.code(),
                FailureMessage.of(failure, begun));
    }

    private Report report(Report.Status status, String code, String message) {
        Session open = session;
        Execution begun = execution;
        Map<String, StageReport> stages = new LinkedHashMap<>();
        if (open != null) {
            open.stages().forEach(stage -> stages.put(stage.id(), stage.report()));
        }
        return new Report(
                open == null ? pipeline.defaultName() : open.settings().name(),
                runId,
                status,
                secrets.mask(code),
                secrets.mask(message),
                started,
                Duration.ofNanos(System.nanoTime() - startedNanos),
                stages,
                begun == null ? List.of() : begun.firstErrorRows());
    }
}
