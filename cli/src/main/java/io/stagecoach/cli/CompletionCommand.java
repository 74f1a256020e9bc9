package io.stagecoach.cli;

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
}
