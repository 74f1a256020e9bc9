package io.stagecoach.testservers;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** What this machine is and which programs it has. */
final class Machine {
    static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
    static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
    static final boolean ROOT = !WINDOWS && System.getProperty("user.name").equals("root");

    private Machine() {}

    static Stream<Path> searchPath() {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry.replace("\"", "")).toAbsolutePath());
    }

    /** The first of the named programs in the first directory that has one. */
    static Optional<Path> find(Stream<Path> directories, String... names) {
        return directories
                .flatMap(directory ->
                        Arrays.stream(names).map(name -> directory.resolve(WINDOWS ? name + ".exe" : name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
