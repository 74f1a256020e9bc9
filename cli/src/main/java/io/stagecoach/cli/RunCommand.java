package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Report;
import io.stagecoach.runtime.engine.RunOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach run}. */
@Command(name = "run", description = "Run a pipeline or a DataX job.")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The pipeline, in YAML, or the job, in JSON.")
    private Path file;

    @Mixin
    private PipelineParameters parameters;

    @Mixin
    private Running running;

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

    @Option(names = "--as-datax", hidden = true)
    private boolean asDataX;

    static RunCommand withoutOptions(StagecoachCommand parent, Path file) {
        RunCommand command = new RunCommand();
        command.parent = parent;
        command.file = file;
        command.parameters = new PipelineParameters();
        command.running = new Running();
        return command;
    }

    @Override
    public Integer call() {
        if (asDataX || PipelineParameters.isJob(file)) {
            if (follow || resume || !runId.isEmpty()) {
                throw new CommandLine.ParameterException(
                        spec.commandLine(),
                        "A DataX job always starts afresh. For --follow, --resume or --run-id, convert it.");
            }
            return new JobRun(parent, running, asDataX).run(file, parameters);
        }
        return running.run(
                parent,
                parameters.read(file),
                new RunOptions(follow, runId, restartChoice()),
                Map.of(file, "the pipeline file"),
                Report::message);
    }

    private RunOptions.Restart restartChoice() {
        if ((resume ? 1 : 0) + (restart ? 1 : 0) + (running.restart() == RunOptions.Restart.WHEN_SAFE ? 0 : 1) > 1) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(), "Give only one of --resume, --restart and --commit-landed.");
        }
        return restart ? RunOptions.Restart.AFRESH : resume ? RunOptions.Restart.RESUME : running.restart();
    }
}
