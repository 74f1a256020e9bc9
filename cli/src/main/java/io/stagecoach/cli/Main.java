package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.datax.InvalidJobException;
import io.stagecoach.runtime.log.JdkLogging;
import io.stagecoach.runtime.log.Secrets;
import io.stagecoach.runtime.pipeline.Suggestions;
import io.stagecoach.security.Guard;
import io.stagecoach.security.PolicyException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** Starts the command. */
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            CopyCommand.class,
            CheckCommand.class,
            PreviewCommand.class,
            ConvertCommand.class,
            StateCommand.class,
            StagesCommand.class,
            LibsCommand.class,
            ServeCommand.class,
            NewCommand.class,
            CompletionCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        JdkLogging.select();
        // Guarding the JDK takes about as long as reading the command line, so both happen at once.
        Thread guarding = new Thread(Main::prepare, "stagecoach-prepare");
        guarding.setDaemon(true);
        guarding.start();
        System.exit(execute(arguments));
    }

    private static void prepare() {
        try {
            Guard.install();
        } catch (IllegalStateException e) {
            // The runtime installs it again before it loads a library, and meets the same failure.
        }
        WarmUp.forLogins();
    }

    static int execute(String... arguments) {
        Console console = Console.ofProcess();
        // Reading the commands' annotations takes a sixth of a short run, and `run FILE` has nothing to parse.
        if (arguments.length == 2 && arguments[0].equals("run") && !arguments[1].startsWith("-")) {
            try {
                return RunCommand.withoutOptions(new StagecoachCommand(console), Path.of(arguments[1]))
                        .call();
            } catch (RuntimeException e) {
                return explain(e, console);
            }
        }
        // Setting up converters and commands that won't be used would take a tenth of a short run.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        CommandLine command = new CommandLine(new StagecoachCommand(console));
        commandsFor(arguments).forEach(command::addSubcommand);
        return command.setExpandAtFiles(false)
                .setOut(new PrintWriter(console.data(), true, UTF_8))
                .setErr(new PrintWriter(console.messages(), true, UTF_8))
                .setParameterExceptionHandler(Main::explainUsage)
                .setExecutionExceptionHandler((thrown, failed, parsed) -> explain(thrown, console))
                .execute(arguments);
    }

    /** The command that is named first, else all of them, for help, suggestions and completion. */
    private static List<Class<?>> commandsFor(String... arguments) {
        for (Class<?> type : COMMANDS) {
            if (arguments.length > 0
                    && type != CompletionCommand.class
                    && type.getAnnotation(CommandLine.Command.class).name().equals(arguments[0])) {
                return List.of(type);
            }
        }
        return COMMANDS;
    }

    private static int explainUsage(CommandLine.ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        String message = mistake.getMessage();
        if (mistake instanceof CommandLine.UnmatchedArgumentException unknown) {
            String typed =
                    Secrets.maskCredentials(unknown.getUnmatched().get(0)).split("=", 2)[0];
            Set<String> names = typed.startsWith("-")
                    ? command.getCommandSpec().optionsMap().keySet()
                    : command.getSubcommands().keySet();
            message = command.getCommandName() + " does not take \"" + typed + "\"." + Suggestions.offer(typed, names);
        }
        if (command.getCommand() instanceof CopyCommand && CopyWording.hasLoginFlag(arguments)) {
            message = "copy takes no login as an option. " + CopyWording.LOGINS;
        }
        command.getErr().println(Secrets.maskCredentials(String.valueOf(message)));
        command.getErr().println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return ExitStatus.INVALID;
    }

    private static int explain(Exception thrown, Console console) {
        console.say(thrown.getMessage() == null ? thrown.toString() : thrown.getMessage());
        return thrown instanceof PolicyException || thrown instanceof InvalidJobException
                ? ExitStatus.INVALID
                : ExitStatus.FAILED;
    }
}
