package io.stagecoach.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.Stage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A stage author's folder, compiled by the real compiler with only the API on the class path. */
final class Project {
    /** The members that make a class a target. */
    static final String WRITE = "public void write(Batch batch) {}";

    private static final String IMPORTS = "import io.stagecoach.api.*; import java.util.*; import java.math.*;"
            + " import java.time.*; import java.net.*; import java.nio.file.*; import java.nio.charset.*; ";

    final Path classes;
    private final Path folder;
    private final List<Path> classPath = new ArrayList<>(List.of(locationOf(Stage.class)));

    Project(Path folder) throws IOException {
        this.folder = folder;
        this.classes = Files.createDirectories(folder.resolve("classes"));
    }

    static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    static String target(String className, String stageName) {
        return "@Stage(name = \"" + stageName + "\") public class " + className + " implements Target {" + WRITE + "}";
    }

    Project using(Path dependency) {
        classPath.add(dependency);
        return this;
    }

    /** Compiles sources, keyed by class name, and returns each warning and error as {@code File.java:line: text}. */
    List<String> compile(Map<String, String> sources, String... flags) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, String> source : new TreeMap<>(sources).entrySet()) {
            int dot = source.getKey().lastIndexOf('.');
            String header = dot < 0 ? "" : "package " + source.getKey().substring(0, dot) + "; ";
            Path file = folder.resolve(source.getKey().substring(dot + 1) + ".java");
            files.add(Files.writeString(file, header + IMPORTS + source.getValue()));
        }
        List<String> options = new ArrayList<>(List.of(flags));
        options.addAll(List.of("-d", classes.toString()));
        options.addAll(
                List.of("-processorpath", locationOf(StageProcessor.class).toString()));
        options.addAll(List.of("-cp", classPath.stream().map(Path::toString).collect(joining(File.pathSeparator))));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            compiler.getTask(null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(files))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .map(found -> (found.getSource() == null
                                ? ""
                                : Path.of(found.getSource().toUri()).getFileName())
                        + ":" + found.getLineNumber() + ": " + found.getMessage(Locale.ROOT))
                .toList();
    }

    void build(Map<String, String> sources, String... flags) throws IOException {
        assertThat(compile(sources, flags)).isEmpty();
    }

    String descriptor(String stageClass) throws IOException {
        return Files.readString(classes.resolve("META-INF/stagecoach/" + stageClass + "_Provider.json"))
                .strip();
    }

    List<String> services() throws IOException {
        return Files.readAllLines(classes.resolve("META-INF/services/io.stagecoach.api.StageProvider"));
    }
}
