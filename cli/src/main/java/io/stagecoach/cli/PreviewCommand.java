package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Preview;
import io.stagecoach.runtime.engine.Run;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach preview}. */
@Command(name = "preview", description = "Show the first rows at each stage. No target is written.")
@SuppressWarnings("NullAway.Init")
final class PreviewCommand implements Callable<Integer> {
    private static final int MAX_ROWS = 10_000;

    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The pipeline, in YAML.")
    private Path file;

    @Mixin
    private PipelineParameters parameters;

    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            description = "How many rows to show; 10 by default.")
    private int rows = 10;

    @Override
    public Integer call() {
        if (rows < 1 || rows > MAX_ROWS) {
            throw new CommandLine.ParameterException(spec.commandLine(), "--rows must be from 1 to " + MAX_ROWS + ".");
        }
        Console console = parent.console;
        Run run = parent.open(null).newRun(parameters.read(file));
        return Signals.around(run, console, () -> {
            Preview preview = run.preview(rows);
            preview.rows()
                    .forEach((output, shown) ->
                            console.print(output + ":\n" + (shown.isEmpty() ? "no rows" : Table.ofRows(shown)) + "\n"));
            if (!preview.report().message().isEmpty()) {
                console.say(preview.report().message());
            }
            return ExitStatus.of(preview.report());
        });
    }
}
