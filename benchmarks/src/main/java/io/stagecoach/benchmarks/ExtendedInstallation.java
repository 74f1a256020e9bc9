package io.stagecoach.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A copy of the distribution with the benchmark's own stage library, built against its SDK as an author would. */
final class ExtendedInstallation {
    private static final List<String> SOURCES = List.of("JdbcRows.java", "GeneratedRows.java");

    private static final String GRANT = """

            grant codebase "file://${stagecoach.home}/user-libs/rows/-" {
              permission java.net.SocketPermission "*", "connect";
            };
            """;

    private final Installations installations;
    private final Optional<Path> original;

    ExtendedInstallation(Installations installations) {
        this.installations = installations;
        this.original = installations.home("STAGECOACH_HOME", "sdk");
    }

    Optional<String> missing(boolean isolated) {
        if (original.isEmpty()) {
            return Optional.of("STAGECOACH_HOME has no sdk folder");
        }
        return isolated && installations.onPath("bwrap").isEmpty()
                ? Optional.of("bwrap is not on PATH")
                : Optional.empty();
    }

    /** The installation, which the first call makes. */
    Path homeIn(Path folder) throws IOException {
        Path home = folder.resolve("stagecoach");
        if (Files.notExists(home)) {
            FileUtils.copyDirectory(
                    original.orElseThrow().toFile(), home.toFile(), null, true, StandardCopyOption.COPY_ATTRIBUTES);
            install(home, Files.createDirectories(folder.resolve("classes")));
        }
        return home;
    }

    private static void install(Path home, Path classes) throws IOException {
        Path lib = Files.createDirectories(home.resolve("user-libs/rows/lib"));
        Path driver = Files.copy(jar(home.resolve("libs"), "postgresql"), lib.resolve("postgresql.jar"));
        List<Path> sources = new ArrayList<>();
        for (String name : SOURCES) {
            Path source = classes.resolveSibling(name);
            FileUtils.copyURLToFile(ExtendedInstallation.class.getResource("rows/" + name), source.toFile());
            sources.add(source);
        }
        compile(home, sources, classes, lib.resolve("rows.jar"), driver);
        Files.writeString(home.resolve("etc/security.policy"), GRANT, StandardOpenOption.APPEND);
    }

    /** Makes a jar of stages with an installation's SDK. */
    static void compile(Path home, List<Path> sources, Path classes, Path output, Path... dependencies)
            throws IOException {
        Path sdk = home.resolve("sdk");
        String classPath = Stream.concat(Stream.of(jar(sdk, "sdk-api")), Stream.of(dependencies))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(List.of(
                "--release",
                "17",
                "-nowarn",
                "-d",
                classes.toString(),
                "-cp",
                classPath,
                "-processorpath",
                jar(sdk, "sdk-processor").toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        run("javac", arguments);
        run("jar", List.of("cf", output.toString(), "-C", classes.toString(), "."));
    }

    private static Path jar(Path folder, String artifact) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.getFileName().toString().matches(artifact + "-[\\d.]+\\.jar"))
                    .findFirst()
                    .orElseThrow(() -> new IOException(folder + " has no jar of " + artifact));
        }
    }

    private static void run(String tool, List<String> arguments) throws IOException {
        ToolProvider program =
                ToolProvider.findFirst(tool).orElseThrow(() -> new IOException("this JDK has no " + tool));
        if (program.run(System.err, System.err, arguments.toArray(String[]::new)) != 0) {
            throw new IOException(tool + " failed on the benchmark's stage library");
        }
    }
}
