package io.stagecoach.cli;

import io.stagecoach.datax.DataXJob;
import io.stagecoach.datax.Variables;
import io.stagecoach.runtime.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The {@code -p} option. */
@SuppressWarnings("NullAway.Init")
final class PipelineParameters {
    @Spec(Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec spec;

    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Give a parameter of the pipeline its value. A DataX job also takes \"-Dx=1 -Dy=2\".")
    private Map<String, String> values = new LinkedHashMap<>();

    Pipeline read(Path file) {
        return isJob(file) ? readJob(file).pipeline(dirtyRowsOf(file)) : Pipeline.read(file, values);
    }

    /** A file that is named as YAML is not looked into, so it costs a pipeline nothing. */
    static boolean isJob(Path file) {
        String name = file.toString();
        try {
            return !name.endsWith(".yaml")
                    && !name.endsWith(".yml")
                    && Files.isRegularFile(file)
                    && DataXJob.isJob(Pipeline.readText(file));
        } catch (IOException e) {
            // Reading it as a pipeline says why it can't be read.
            return false;
        }
    }

    /** The usual file for a job's dirty rows, in the working directory. */
    static Path dirtyRowsOf(Path job) {
        return Path.of(String.valueOf(job.getFileName()).replaceFirst("(?i)\\.json$", "") + ".dirty.jsonl");
    }

    DataXJob readJob(Path file) {
        Map<String, String> variables = new LinkedHashMap<>();
        try {
            values.forEach((name, value) -> variables.putAll(
                    name.strip().startsWith("-D") ? Variables.parse(name + "=" + value) : Map.of(name, value)));
        } catch (IllegalArgumentException e) {
            throw new CommandLine.ParameterException(spec.commandLine(), "-p: " + e.getMessage());
        }
        return DataXJob.read(file, variables);
    }
}
