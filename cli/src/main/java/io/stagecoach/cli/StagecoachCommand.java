package io.stagecoach.cli;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.log.JdkLogging;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The top command, and what its subcommands share. */
@Command(
        name = "stagecoach",
        description = "Moves rows between databases, files and your own stages.",
        mixinStandardHelpOptions = true,
        versionProvider = StagecoachCommand.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
final class StagecoachCommand {
    final Console console;

    @Option(
            names = {"-v", "--verbose"},
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show debug messages and stack traces.")
    private boolean verbose;

    StagecoachCommand(Console console) {
        this.console = console;
    }

    Path home() {
        return Path.of(System.getProperty("stagecoach.home", "")).toAbsolutePath();
    }

    /** Opens the installation's runtime, and says which libraries are broken. */
    Stagecoach open(@Nullable Path state) {
        Stagecoach stagecoach = openQuietly(state);
        stagecoach.catalog().faults().forEach(fault -> console.log(Level.WARNING, "", fault.message()));
        return stagecoach;
    }

    Stagecoach.Builder builder(@Nullable Path state) {
        if (verbose) {
            JdkLogging.showDebugMessages();
        }
        Stagecoach.Builder builder = Stagecoach.builder()
                .home(home())
                .log(verbose ? Level.DEBUG : Level.INFO, console)
                .standardStreams(System.in, console.data());
        return state == null ? builder : builder.state(state);
    }

    Stagecoach openQuietly(@Nullable Path state) {
        Stagecoach stagecoach = builder(state).build();
        System.setOut(stagecoach.printedLines());
        System.setErr(stagecoach.printedLines());
        return stagecoach;
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"stagecoach " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
