package io.stagecoach.cli;

import io.stagecoach.datax.DataXJob;
import io.stagecoach.datax.InvalidJobException;
import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.engine.CheckResult;
import io.stagecoach.runtime.engine.Run;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Function;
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

    @Mixin
    private Engine engine;

    @Override
    public Integer call() {
        Optional<Cluster> cluster = engine.open(parent.home());
        int status = ExitStatus.DONE;
        try (Stagecoach stagecoach = parent.open(state)) {
            Function<Pipeline, CheckResult> check = pipeline -> {
                Run run = stagecoach.newRun(pipeline);
                cluster.ifPresent(run::on);
                return run.check();
            };
            for (Path file : files) {
                CheckResult result =
                        PipelineParameters.isJob(file) ? checkJob(check, file) : check.apply(parameters.read(file));
                result.problems().forEach(problem -> parent.console.say(problem.toString()));
                if (result.problems().isEmpty()) {
                    parent.console.print(file + ": ok");
                    result.notes().forEach(note -> parent.console.print("  " + note));
                } else {
                    status = Math.max(status, result.outage() ? ExitStatus.FAILED : ExitStatus.INVALID);
                }
            }
        } finally {
            cluster.ifPresent(Cluster::close);
        }
        return status;
    }

    private CheckResult checkJob(Function<Pipeline, CheckResult> check, Path file) {
        try {
            DataXJob job = parameters.readJob(file);
            job.notes().forEach(note -> parent.console.say(note.toString()));
            Path unwritten = Path.of(System.getProperty("java.io.tmpdir")).resolve(UUID.randomUUID() + ".jsonl");
            return check.apply(job.pipeline(unwritten));
        } catch (InvalidJobException e) {
            return new CheckResult(e.problems(), List.of(), false);
        }
    }
}
