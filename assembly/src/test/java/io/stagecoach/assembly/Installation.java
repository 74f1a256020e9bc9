package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Json;
import io.stagecoach.testservers.Database;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The distribution's archive, unpacked outside the checkout, as an operator has it. */
final class Installation {
    final Path home;
    final Path work;
    final Map<String, String> environment = new HashMap<>();

    /** How a command ended. */
    record Result(int status, String out, String err) {
        Result expect(int expected) {
            assertThat(status).as(err).isEqualTo(expected);
            assertThat(err).as("a stack trace").doesNotContain("\tat ");
            return this;
        }
    }

    /** A command that is under way. */
    record Running(Process process, Path out, Path err) {
        Result finish() throws Exception {
            try {
                return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
            }
        }

        void signal(String name) throws Exception {
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                    .start()
                    .waitFor();
        }

        /** Waits for something that the command is to bring about. */
        void await(BooleanSupplier condition) throws Exception {
            while (!condition.getAsBoolean()) {
                assertThat(process.isAlive()).as(Files.readString(err)).isTrue();
                Thread.sleep(10);
            }
        }
    }

    Installation(Path folder) throws Exception {
        work = Files.createDirectories(folder);
        home = work.resolve("stagecoach");
        Distribution.copyTo(home);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("STAGECOACH_STATE", work.resolve("state").toString());
        environment.put("STAGECOACH_CACHE", "off");
        // Most of these processes end before the optimising compiler would pay.
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    }

    /** The JDK of the build, and the one in {@code STAGECOACH_TEST_JDK}. */
    static Stream<String> jdks() {
        return Stream.of(System.getProperty("java.home"), System.getenv("STAGECOACH_TEST_JDK"))
                .filter(Objects::nonNull);
    }

    /** The options that lead a stage to a database. */
    static String login(Database database) {
        return "url: '%s', user: '%s', password: '%s'".formatted(database.url(), database.user(), database.password());
    }

    void installCounter() throws Exception {
        unpackExample("counter");
    }

    void unpackExample(String id) throws Exception {
        untar(example(id + "/target/" + id + ".tar.gz"), home.resolve("user-libs"));
    }

    static Path example(String file) {
        return Path.of("../examples", file).toAbsolutePath();
    }

    /** Compiles one class against the installation's own SDK, and returns the folder of its classes. */
    Path compile(String className, String body, Path... jars) throws IOException {
        Path classes = Files.createTempDirectory(work, "classes");
        Path source = write(className + ".java", "import io.stagecoach.api.*;\n" + body);
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "--release",
                        "17",
                        "-d",
                        classes.toString(),
                        "-cp",
                        Stream.concat(
                                        Stream.of(sdkJar("sdk-api")),
                                        Stream.of(jars).map(Path::toString))
                                .collect(Collectors.joining(File.pathSeparator)),
                        "-processorpath",
                        sdkJar("sdk-processor"),
                        source.toString());
        assertThat(status).isZero();
        return classes;
    }

    void install(String id, Path classes) throws IOException {
        jar(
                classes,
                Files.createDirectories(home.resolve("user-libs/" + id + "/lib"))
                        .resolve(id + ".jar"));
    }

    /** Packs classes and the jars that they need as a stage archive, and returns its path. */
    String pack(String id, Path classes, Path... jars) throws Exception {
        Path folder = Files.createTempDirectory(work, "pack");
        Path lib = Files.createDirectories(folder.resolve(id + "/lib"));
        jar(classes, lib.resolve(id + ".jar"));
        for (Path jar : jars) {
            Files.copy(jar, lib.resolve(jar.getFileName()));
        }
        String archive = folder.resolve(id + ".tar.gz").toString();
        launch(List.of("tar", "-czf", archive, "-C", folder.toString(), id))
                .finish()
                .expect(0);
        return archive;
    }

    static void jar(Path classes, Path jar, String... options) {
        String[] arguments = Stream.of(
                        List.of("-c", "-f", jar.toString()), List.of(options), List.of("-C", classes.toString(), "."))
                .flatMap(List::stream)
                .toArray(String[]::new);
        int status = java.util.spi.ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments);
        assertThat(status).isZero();
    }

    void addToPolicy(String text) throws IOException {
        Files.writeString(home.resolve("etc/security.policy"), text, StandardOpenOption.APPEND);
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(work.resolve(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(work.resolve(name));
    }

    Result command(String... arguments) throws Exception {
        return start(arguments).finish();
    }

    /** Runs the pipeline as {@code p.yaml}, with its report in {@code report.json}. */
    Result run(String yaml) throws Exception {
        return startRun(yaml).finish();
    }

    Running startRun(String yaml) throws IOException {
        write("p.yaml", yaml);
        return start("run", "p.yaml", "--report", "report.json");
    }

    Json report() throws IOException {
        return Json.read(Files.readAllBytes(work.resolve("report.json")));
    }

    /** With {@code -Dengine=flink} every run goes to an embedded cluster, and must meet the same expectations. */
    Running start(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(home.resolve("bin/stagecoach").toString()));
        command.addAll(List.of(arguments));
        String engine = System.getProperty("engine");
        if (engine != null && command.indexOf("run") == 1 && !command.contains("--engine")) {
            command.addAll(List.of("--engine", engine));
        }
        return launch(command);
    }

    /** Starts any program, in the working folder. */
    Running launch(List<String> command) throws IOException {
        Path out = Files.createTempFile(work, "out", "");
        Path err = Files.createTempFile(work, "err", "");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        return new Running(builder.start(), out, err);
    }

    private String sdkJar(String artifact) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("sdk/io/stagecoach/" + artifact))) {
            return files.map(Path::toString)
                    .filter(name -> name.matches(".*\\d\\.jar"))
                    .findFirst()
                    .orElseThrow();
        }
    }

    static void untar(Path archive, Path folder) throws Exception {
        Process tar = new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", folder.toString()).start();
        assertThat(tar.waitFor()).isZero();
    }
}
