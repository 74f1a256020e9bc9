package io.stagecoach.cli;

import io.stagecoach.datax.DataXJob;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach convert}. */
@Command(name = "convert", description = "Print a DataX job as a pipeline, without its passwords.")
@SuppressWarnings("NullAway.Init")
final class ConvertCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @Parameters(paramLabel = "JOB", description = "The job, in JSON.")
    private Path file;

    @Mixin
    private PipelineParameters parameters;

    @Override
    public Integer call() {
        DataXJob job = parameters.readJob(file);
        job.notes().forEach(note -> parent.console.say(note.toString()));
        parent.console.print(job.toYaml(PipelineParameters.dirtyRowsOf(file)).replaceFirst("\n\\z", ""));
        return ExitStatus.DONE;
    }
}
