package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.StageType;
import io.stagecoach.runtime.pipeline.Suggestions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code stagecoach stages}. */
@Command(name = "stages", description = "List the installed stages, or show the options of one.")
@SuppressWarnings("NullAway.Init")
final class StagesCommand implements Callable<Integer> {
    @ParentCommand
    private StagecoachCommand parent;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "The stage to show.")
    private @Nullable String name;

    @Override
    public Integer call() {
        try (Stagecoach stagecoach = parent.open(null)) {
            Map<String, StageType> stages = stagecoach.catalog().stages();
            if (name == null) {
                parent.console.print(list(stages.values()));
                return ExitStatus.DONE;
            }
            StageType stage = stages.get(name);
            if (stage == null) {
                parent.console.say("There is no stage \"" + name + "\"." + Suggestions.offer(name, stages.keySet()));
                return ExitStatus.INVALID;
            }
            parent.console.print(details(stage));
            return ExitStatus.DONE;
        }
    }

    private static String list(Collection<StageType> stages) {
        Table table = new Table("stage", "kind", "library", "what it does");
        for (StageType stage : stages) {
            Descriptor descriptor = stage.descriptor();
            table.add(
                    descriptor.name(), descriptor.kind().word(), stage.library().id(), descriptor.summary());
        }
        return table.toString();
    }

    private static String details(StageType stage) {
        Descriptor descriptor = stage.descriptor();
        StringBuilder text =
                new StringBuilder(descriptor.name() + ": a " + descriptor.kind().word() + " of the library "
                        + stage.library().id() + "\n\n" + descriptor.doc() + "\n");
        if (descriptor.sideInput()) {
            text.append("\nwith: the id of its second input; required");
        }
        describe(descriptor.options(), "", text);
        return text.toString().stripTrailing();
    }

    private static void describe(List<OptionSpec> options, String prefix, StringBuilder text) {
        for (OptionSpec option : options) {
            StringJoiner facts = new StringJoiner("; ").add(option.type().describe());
            if (option.min() != Long.MIN_VALUE) {
                facts.add("at least " + option.min());
            }
            if (option.max() != Long.MAX_VALUE) {
                facts.add("at most " + option.max());
            }
            if (option.required() || option.fallback() != null) {
                facts.add(option.required() ? "required" : "default " + option.fallback());
            }
            text.append("\n" + prefix + option.name() + ": " + facts);
            if (!option.doc().isEmpty()) {
                text.append("\n    ").append(option.doc().replace("\n", "\n    "));
            }
            describe(option.type().options(), prefix + option.name() + ".", text);
            describe(option.type().elements().options(), prefix + option.name() + "[].", text);
        }
    }
}
