package io.stagecoach.cli;

import java.util.Iterator;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach completion}. */
@Command(name = "completion", description = "Show the script that completes this command in bash and zsh.")
@SuppressWarnings("NullAway.Init")
final class CompletionCommand implements Runnable {
    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandSpec spec;

    @Override
    public void run() {
        parent.console.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
    }

    /** The values of {@code --format}. */
    static final class Formats implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("csv", "json", "jsonl").iterator();
        }
    }

    /** The values of {@code --engine}. */
    static final class Engines implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of(Engine.LOCAL, Engine.FLINK).iterator();
        }
    }
}
