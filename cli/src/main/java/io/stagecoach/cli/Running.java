package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a command's pipeline, with its progress, signals, report and exit status. */
@SuppressWarnings("NullAway.Init")
final class Running {
    @Spec(Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec spec;

    @Option(names = "--state", paramLabel = "DIR", description = "Keep checkpoints in this folder.")
    private @Nullable Path state;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report here, however the run ends.")
    private @Nullable Path reportFile;

    @Option(
            names = "--commit-landed",
            arity = "1",
            paramLabel = "true|false",
            description = "Say whether a commit that was left in doubt took effect.")
    private @Nullable Boolean commitLanded;

    @Option(
            names = "--audit",
            description = "List all the grants that the stages lack. It is a real run, in which they may read, connect"
                    + " and make new files without one.")
    private boolean audit;

    @Option(
            names = "--tap",
            paramLabel = "STAGE",
            description =
                    "Print the rows of STAGE, STAGE.OUTPUT or STAGE.errors to standard error as they pass. It may be repeated.")
    private List<String> taps = new ArrayList<>();

    @Mixin
    private Engine engine = new Engine();

    private Map<Path, String> inputs = Map.of();
    private Consumer<Report> afterwards = report -> {};

    Path stateFolder() {
        return state == null ? Stagecoach.builder().stateFolder() : state.toAbsolutePath();
    }

    /** Gives the run a state folder of the caller's, who is told when the run has ended. */
    void keepStateIn(Path folder, Consumer<Report> ended) {
        state = folder;
        afterwards = ended;
    }

    /** Reports a run that can't begin. */
    int refuse(StagecoachCommand parent, Pipeline pipeline, Map<Path, String> reads, String message) {
        inputs = reads;
        parent.console.say(message);
        writeReport(unstarted(pipeline, RunOptions.DEFAULT, Report.Status.INVALID, message));
        return ExitStatus.INVALID;
    }

    /** What the user has said of a commit that was left in doubt. */
    RunOptions.Restart restart() {
        if (commitLanded == null) {
            return RunOptions.Restart.WHEN_SAFE;
        }
        return commitLanded ? RunOptions.Restart.COMMIT_LANDED : RunOptions.Restart.COMMIT_LOST;
    }

    /**
     * @param reads files that the report must not overwrite, and what to call them
     * @param wording gives the message that the user is told of the ending
     */
    int run(
            StagecoachCommand parent,
            Pipeline pipeline,
            RunOptions options,
            Map<Path, String> reads,
            Function<Report, String> wording) {
        this.inputs = reads;
        // An old report must not pass for this run's, and a bad path must show before any row moves.
        writeReport(unstarted(pipeline, options, Report.Status.RUNNING, ""));
        Optional<Cluster> cluster;
        Stagecoach stagecoach;
        try {
            cluster = engine.open(parent.home());
            stagecoach = parent.open(state);
        } catch (RuntimeException e) {
            writeReport(unstarted(pipeline, options, Report.Status.INVALID, String.valueOf(e.getMessage())));
            throw e;
        }
        Run run = stagecoach.newRun(pipeline);
        cluster.ifPresent(run::on);
        taps.stream().distinct().forEach(output -> run.tap(output, parent.console::say));
        if (audit) {
            run.audit();
        }
        return Signals.around(run, parent.console, () -> {
            Report ending;
            try (Progress unused = Progress.watch(run, parent.console)) {
                ending = run.execute(options);
            } finally {
                cluster.ifPresent(Cluster::close);
            }
            Report report = ending.withMessage(wording.apply(ending));
            Summary.show(report, parent.console);
            afterwards.accept(report);
            try {
                writeReport(report);
            } catch (CommandLine.ParameterException e) {
                parent.console.log(Level.WARNING, "", String.valueOf(e.getMessage()));
            }
            return ExitStatus.of(report);
        });
    }

    private static Report unstarted(Pipeline pipeline, RunOptions options, Report.Status status, String message) {
        return new Report(
                pipeline.defaultName(),
                options.runId(),
                status,
                "",
                message,
                Instant.now(),
                Duration.ZERO,
                Map.of(),
                List.of());
    }

    private void writeReport(Report report) {
        if (reportFile == null) {
            return;
        }
        // A pipe or device gets the last report only.
        if (report.status() == Report.Status.RUNNING
                && Files.exists(reportFile)
                && !Files.isRegularFile(reportFile)
                && !Files.isDirectory(reportFile)) {
            return;
        }
        try {
            for (Path input : inputs.keySet()) {
                if (Files.exists(reportFile) && Files.exists(input) && Files.isSameFile(reportFile, input)) {
                    throw new IOException("it is " + inputs.get(input));
                }
            }
            Path folder = reportFile.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(reportFile, report.toJson());
        } catch (IOException e) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "Can't write the report to " + reportFile + ": " + FileFailures.reason(e));
        }
    }
}
