package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.security.Guard;
import io.stagecoach.security.PolicyException;
import java.io.PrintWriter;
import picocli.CommandLine;

/** Starts the command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Guarding the JDK takes about as long as reading the command line, so both happen at once.
        Thread guarding = new Thread(Main::installGuard, "stagecoach-guard");
        guarding.setDaemon(true);
        guarding.start();
        System.exit(execute(arguments));
    }

    private static void installGuard() {
        try {
            Guard.install();
        } catch (IllegalStateException e) {
            // The runtime installs it again before it loads a library, and meets the same failure.
        }
    }

    static int execute(String... arguments) {
        Console console = Console.ofProcess();
        CommandLine command = new CommandLine(new StagecoachCommand(console));
        return command.setExpandAtFiles(false)
                .setOut(new PrintWriter(console.data(), true, UTF_8))
                .setErr(new PrintWriter(console.messages(), true, UTF_8))
                .setParameterExceptionHandler(Main::explainUsage)
                .setExecutionExceptionHandler((thrown, failed, parsed) -> explain(thrown, console))
                .execute(arguments);
    }

    private static int explainUsage(CommandLine.ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println(mistake.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return ExitStatus.INVALID;
    }

    private static int explain(Exception thrown, Console console) {
        console.say(thrown.getMessage() == null ? thrown.toString() : thrown.getMessage());
        return thrown instanceof PolicyException ? ExitStatus.INVALID : ExitStatus.FAILED;
    }
}
