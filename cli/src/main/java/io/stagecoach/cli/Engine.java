package io.stagecoach.cli;

import io.stagecoach.runtime.cluster.Cluster;
import io.stagecoach.runtime.log.FileFailures;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say what moves the rows. An engine's jars are in a folder of its own, which a local run never opens. */
@SuppressWarnings("NullAway.Init")
final class Engine {
    static final String LOCAL = "local";
    static final String FLINK = "flink";

    @Spec(Spec.Target.MIXEE)
    private CommandLine.Model.CommandSpec spec;

    @Option(
            names = "--engine",
            paramLabel = "local|flink",
            completionCandidates = CompletionCommand.Engines.class,
            description = "What moves the rows; by default this process.")
    private String name = LOCAL;

    @Option(
            names = "--cluster",
            paramLabel = "HOST:PORT",
            description = "The REST endpoint of a Flink cluster. Without it, --engine flink starts an embedded one.")
    private @Nullable String address;

    /** The cluster to run on; nothing for the local engine. */
    Optional<Cluster> open(Path home) {
        if (name.equals(FLINK)) {
            try {
                return Optional.of(
                        providerIn(home.resolve("engines").resolve(name)).open(Optional.ofNullable(address)));
            } catch (IllegalArgumentException e) {
                throw mistake(String.valueOf(e.getMessage()));
            }
        } else if (!name.equals(LOCAL)) {
            throw mistake("There is no engine \"" + name + "\". Give local or flink.");
        } else if (address != null) {
            throw mistake("--cluster needs --engine flink.");
        }
        return Optional.empty();
    }

    private Cluster.Provider providerIn(Path folder) {
        List<URL> jars = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*.jar")) {
            for (Path jar : entries) {
                jars.add(jar.toUri().toURL());
            }
        } catch (IOException e) {
            throw mistake("The engine can't be read from " + folder + ": " + FileFailures.reason(e));
        }
        ClassLoader loader = new URLClassLoader(name, jars.toArray(URL[]::new), Engine.class.getClassLoader());
        return ServiceLoader.load(Cluster.Provider.class, loader)
                .findFirst()
                .orElseThrow(() -> mistake("The engine's own jar is missing from " + folder + "."));
    }

    private CommandLine.ParameterException mistake(String message) {
        return new CommandLine.ParameterException(spec.commandLine(), message);
    }
}
