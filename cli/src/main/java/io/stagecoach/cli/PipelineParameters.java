package io.stagecoach.cli;

import io.stagecoach.runtime.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code -p} option. */
final class PipelineParameters {
    @Option(
            names = {"-p", "--param"},
            paramLabel = "NAME=VALUE",
            description = "Give a parameter of the pipeline its value.")
    private Map<String, String> values = new LinkedHashMap<>();

    Pipeline read(Path file) {
        return Pipeline.read(file, values);
    }
}
