package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.engine.RunOptions;
import io.stagecoach.runtime.log.FileFailures;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach run}. */
@Command(name = "run", description = "Run a pipeline.")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The pipeline, in YAML.")
    private Path file;

    @Mixin
    private PipelineParameters parameters;

    @Option(names = "--state", paramLabel = "DIR", description = "Keep checkpoints in this folder.")
    private @Nullable Path state;

    @Option(names = "--report", paramLabel = "FILE", description = "Write a JSON report here, however the run ends.")
    private @Nullable Path reportFile;

    @Option(names = "--follow", description = "Keep polling incremental sources until stopped.")
    private boolean follow;

    @Option(
            names = "--run-id",
            paramLabel = "ID",
            description = "Name this run. Repeating a finished one does nothing.")
    private String runId = "";

    @Option(names = "--resume", description = "Carry on from the checkpoint although the pipeline or run id changed.")
    private boolean resume;

    @Option(names = "--restart", description = "Forget the checkpoint and read everything again.")
    private boolean restart;

    @Option(
            names = "--commit-landed",
            arity = "1",
            paramLabel = "true|false",
            description = "Say whether a commit that was left in doubt took effect.")
    private @Nullable Boolean commitLanded;

    @Override
    public Integer call() {
        RunOptions options = new RunOptions(follow, runId, restartChoice());
        // An old report must not pass for this run's, and a bad path must show before any row moves.
        writeReport(unstarted(Report.Status.RUNNING, ""));
        Stagecoach stagecoach;
        try {
            stagecoach = parent.open(state);
        } catch (RuntimeException e) {
            writeReport(unstarted(Report.Status.INVALID, String.valueOf(e.getMessage())));
            throw e;
        }
        Run run = stagecoach.newRun(parameters.read(file));
        return Signals.around(run, parent.console, () -> {
            Report report;
            try (Progress unused = Progress.watch(run, parent.console)) {
                report = run.execute(options);
            }
            Summary.show(report, parent.console);
            try {
                writeReport(report);
            } catch (CommandLine.ParameterException e) {
                parent.console.log(Level.WARNING, "", String.valueOf(e.getMessage()));
            }
            return ExitStatus.of(report);
        });
    }

    private RunOptions.Restart restartChoice() {
        if ((resume ? 1 : 0) + (restart ? 1 : 0) + (commitLanded == null ? 0 : 1) > 1) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "Give only one of --resume, --restart and --commit-landed.");
        }
        if (commitLanded != null) {
            return commitLanded ? RunOptions.Restart.COMMIT_LANDED : RunOptions.Restart.COMMIT_LOST;
        }
        return restart ? RunOptions.Restart.AFRESH : resume ? RunOptions.Restart.RESUME : RunOptions.Restart.WHEN_SAFE;
    }

    private Report unstarted(Report.Status status, String message) {
        return new Report(
                parameters.read(file).defaultName(),
                runId,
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
            if (Files.exists(reportFile) && Files.exists(file) && Files.isSameFile(reportFile, file)) {
                throw new IOException("it is the pipeline file");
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
