package io.stagecoach.benchmarks;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the programs that the environment names. */
record Installations(Map<String, String> environment) {
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** The directory in a variable, provided that it holds the given file. */
    Optional<Path> home(String variable, String file) {
        return variable(variable)
                .map(directory -> Path.of(directory).toAbsolutePath())
                .filter(directory -> Files.exists(directory.resolve(file)));
    }

    Optional<Path> onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .map(directory -> Path.of(directory, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** The benchmark's own JVM, which is also the one that the tools' launchers choose. */
    static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }
}
