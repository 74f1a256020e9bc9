package io.stagecoach.cli;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.BrokenInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code stagecoach serve}. */
@Command(name = "serve", description = "Host a folder of pipelines, with an HTTP API and a web console.")
@SuppressWarnings("NullAway.Init")
final class ServeCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @ParentCommand
    private StagecoachCommand parent;

    @Spec
    private CommandLine.Model.CommandSpec spec;

    @Option(names = "--port", paramLabel = "N", description = "Listen on this port; 8630 by default, and 0 for any.")
    private int port = 8630;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Keep checkpoints, the history and the token in this folder.")
    private @Nullable Path state;

    @Option(names = "--pipelines", paramLabel = "DIR", description = "The folder of pipelines; ./pipelines by default.")
    private Path pipelines = Path.of("pipelines");

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Listen here; 127.0.0.1 by default. Off loopback it needs --keystore.")
    private String host = "127.0.0.1";

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "Use TLS with this PKCS #12 file. Its password comes from STAGECOACH_KEYSTORE_PASSWORD.")
    private @Nullable Path keystore;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "Answer to this host name too, as behind a proxy. It may be repeated.")
    private List<String> allowedHosts = new ArrayList<>();

    @Option(
            names = "--public-env",
            paramLabel = "NAME",
            description = "This variable holds no secret, so any option may use it. It may end in * and be repeated.")
    private List<String> publicVariables = new ArrayList<>();

    @Option(names = "--keep-days", paramLabel = "N", description = "Keep runs in the history this long; 90 by default.")
    private int keepDays = 90;

    @Option(
            names = "--keep-runs",
            paramLabel = "N",
            description = "Keep this many runs of each pipeline; 1000 by default.")
    private int keepRuns = 1000;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > MAX_PORT || keepDays < 1 || keepRuns < 1) {
            throw new CommandLine.ParameterException(
                    spec.commandLine(),
                    "--port must be from 0 to " + MAX_PORT + ", and --keep-days and --keep-runs at least 1.");
        }
        Console console = parent.console;
        Serving.Options options = new Serving.Options(
                parent.home(),
                String.valueOf(Main.class.getPackage().getImplementationVersion()),
                parent.builder(state)
                        .standardStreams(new BrokenInputStream(new IOException("the server has none")), console.data()),
                pipelines,
                host,
                port,
                keystore,
                allowedHosts,
                publicVariables,
                keepDays,
                keepRuns);
        try {
            server().serve(options, console, url -> {
                console.log(
                        Level.INFO,
                        "",
                        "serving the pipelines in " + pipelines.toAbsolutePath().normalize());
                console.print(url);
            });
        } catch (IllegalArgumentException e) {
            throw new CommandLine.ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
        }
        return ExitStatus.DONE;
    }

    private Serving server() throws IOException {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> folder =
                Files.newDirectoryStream(parent.home().resolve("lib/server"), "*.jar")) {
            for (Path jar : folder) {
                jars.add(jar.toUri().toURL());
            }
        }
        ClassLoader loader = new URLClassLoader("server", jars.toArray(new URL[0]), Main.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        return ServiceLoader.load(Serving.class, loader).findFirst().orElseThrow();
    }
}
