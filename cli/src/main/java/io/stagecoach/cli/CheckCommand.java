package io.stagecoach.cli;

import io.stagecoach.datax.DataXJob;
import io.stagecoach.datax.InvalidJobException;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.engine.CheckResult;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach check}. */
@Command(name = "check", description = "List every problem of some pipelines. It connects, but changes nothing.")
@SuppressWarnings("NullAway.Init")
final class CheckCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "The pipelines, in YAML, or DataX jobs.")
    private List<Path> files;

    @Mixin
    private PipelineParameters parameters;

    @Option(names = "--state", paramLabel = "DIR", description = "Look for unfinished runs in this state folder.")
    private @Nullable Path state;

    @Override
    public Integer call() {
        int status = ExitStatus.DONE;
        try (Stagecoach stagecoach = parent.open(state)) {
            for (Path file : files) {
                CheckResult result = PipelineParameters.isJob(file)
                        ? checkJob(stagecoach, file)
                        : stagecoach.check(parameters.read(file));
                result.problems().forEach(problem -> parent.console.say(problem.toString()));
                if (result.problems().isEmpty()) {
                    parent.console.print(file + ": ok");
                    result.notes().forEach(note -> parent.console.print("  " + note));
                } else {
                    status = Math.max(status, result.outage() ? ExitStatus.FAILED : ExitStatus.INVALID);
                }
            }
        }
        return status;
    }

    private CheckResult checkJob(Stagecoach stagecoach, Path file) {
        try {
            DataXJob job = parameters.readJob(file);
            job.notes().forEach(note -> parent.console.say(note.toString()));
            Path unwritten = Path.of(System.getProperty("java.io.tmpdir")).resolve(UUID.randomUUID() + ".jsonl");
            return stagecoach.check(job.pipeline(unwritten));
        } catch (InvalidJobException e) {
            return new CheckResult(e.problems(), List.of(), false);
        }
    }
}
