package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.document.Json;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.pipeline.PipelineSchema;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach stages}. */
@Command(name = "stages", description = "List the installed stages, or show the options of one.")
@SuppressWarnings("NullAway.Init")
final class StagesCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @ArgGroup
    private Wanted wanted = new Wanted();

    /** At most one of these is given. */
    private static final class Wanted {
        @Parameters(paramLabel = "NAME", description = "The stage to show.")
        @Nullable
        String name;

        @Option(names = "--markdown", description = "Show every stage's options as a Markdown page.")
        boolean markdown;

        @Option(names = "--schema", description = "Show the JSON Schema of pipelines with these stages.")
        boolean schema;
    }

    @Override
    public Integer call() {
        try (Stagecoach stagecoach = parent.open(null)) {
            Map<String, StageType> stages = stagecoach.catalog().stages();
            String name = wanted.name;
            if (wanted.schema) {
                parent.console.print(
                        new String(Json.write(PipelineSchema.of(stagecoach.catalog()), true), UTF_8).strip());
            } else if (wanted.markdown) {
                parent.console.print(StagePages.markdown(stages.values()));
            } else if (name == null) {
                parent.console.print(StagePages.list(stages.values()));
            } else if (stages.containsKey(name)) {
                parent.console.print(StagePages.details(stages.get(name)));
            } else {
                parent.console.say("There is no stage \"" + name + "\"." + Suggestions.offer(name, stages.keySet()));
                return ExitStatus.INVALID;
            }
            return ExitStatus.DONE;
        }
    }
}
