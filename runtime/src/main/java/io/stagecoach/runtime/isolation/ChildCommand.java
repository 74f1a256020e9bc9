package io.stagecoach.runtime.isolation;

import io.stagecoach.api.Context;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.pipeline.StageNode;
import io.stagecoach.security.Bubblewrap;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Guard;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The command line of a child, and the setup that is sent to it in private. */
final class ChildCommand {
    private static final String ARCHIVE_OPTION = "-XX:SharedArchiveFile=";

    /** The JVM takes this much, and a quarter of the cap, beside its heap. */
    private static final int MEGABYTES_BESIDE_HEAP = 48;

    private static final List<String> NETWORK_PROPERTIES =
            List.of("http.", "https.", "socks", "javax.net.ssl.trustStore", "java.net.prefer", "jdk.net.hosts.file");

    private static final List<String> FILE_PROPERTIES = List.of("javax.net.ssl.trustStore", "jdk.net.hosts.file");

    private final Plan plan;
    private final Grants libraryGrants;
    private final Bubblewrap bubblewrap;

    ChildCommand(Plan plan) {
        this.plan = plan;
        this.libraryGrants = plan.library().grants().withWritable(plan.temporary());
        this.bubblewrap = new Bubblewrap(
                plan.stages().stream()
                        .map(stage -> libraryGrants.plus(stage.grants()))
                        .toList(),
                !plan.preview());
    }

    ProcessBuilder builder() throws IOException {
        List<String> arguments = new ArrayList<>();
        addClasses(arguments);
        Collections.addAll(
                arguments,
                "-Xmx" + (plan.memory().megabytes() * 3 / 4 - MEGABYTES_BESIDE_HEAP) + "m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:ActiveProcessorCount=" + Runtime.getRuntime().availableProcessors(),
                "-Djava.io.tmpdir=" + plan.temporary());
        for (String name : List.of("file.encoding", "user.name", "user.home")) {
            arguments.add("-D" + name + "=" + System.getProperty(name));
        }
        arguments.add("-Duser.timezone=" + TimeZone.getDefault().getID());
        // The guard looks for proxies before the setup arrives.
        networkProperties().forEach((name, value) -> {
            if (name.endsWith("Host")) {
                arguments.add("-D" + name + "=" + value);
            }
        });
        Collections.addAll(arguments, ChildMain.class.getName(), plan.sockets().toString());

        bubblewrap.show(plan.sockets());
        bubblewrap.keepLinksOn(plan.library().folder().orElseThrow());
        keepLinksOn(plan.library().driverFolder());
        for (Plan.Part stage : plan.stages()) {
            keepLinksOn(stage.node().options());
            keepLinksOn(stage.state());
        }
        try (DirectoryStream<Path> jars =
                Files.newDirectoryStream(plan.library().folder().orElseThrow().resolve("lib"), "*.jar")) {
            for (Path jar : jars) {
                bubblewrap.show(jar);
            }
        }
        for (String name : FILE_PROPERTIES) {
            if (bubblewrap.hasNetwork() && System.getProperty(name) != null) {
                bubblewrap.show(Path.of(System.getProperty(name)));
            }
        }
        return bubblewrap.java(arguments);
    }

    Protocol.Setup setup() {
        Map<String, Protocol.StageSetup> stages = new HashMap<>();
        for (Plan.Part stage : plan.stages()) {
            StageNode node = stage.node();
            stages.put(
                    node.id(),
                    new Protocol.StageSetup(
                            node.type().provider(),
                            node.options(),
                            stage.grants().encode(),
                            stage.scratch()));
        }
        Library library = plan.library();
        return new Protocol.Setup(
                library.id(),
                library.folder().orElseThrow(),
                library.driverFolder(),
                libraryGrants.encode(),
                library.origin(),
                plan.settings().name(),
                plan.audit(),
                plan.threshold(),
                plan.settings().batchSize(),
                plan.settings().timeZone(),
                networkProperties(),
                stages);
    }

    private Map<String, String> networkProperties() {
        Map<String, String> properties = new HashMap<>();
        for (String name : System.getProperties().stringPropertyNames()) {
            if (NETWORK_PROPERTIES.stream().anyMatch(name::startsWith) && bubblewrap.hasNetwork()) {
                properties.put(name, System.getProperty(name));
            }
        }
        return properties;
    }

    private void keepLinksOn(@Nullable Object option) throws IOException {
        if (option instanceof Path path) {
            bubblewrap.keepLinksOn(path);
        } else if (option instanceof Map<?, ?> members) {
            keepLinksOn(members.values());
        } else if (option instanceof Collection<?> items) {
            for (Object item : items) {
                keepLinksOn(item);
            }
        }
    }

    /** Under the launcher, the child shares the parent's options and class-data archives, and so its class path. */
    private void addClasses(List<String> arguments) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Class<?> type : List.of(Guard.class, Bubblewrap.libraryOfTheGuard(), Context.class, ChildMain.class)) {
            jars.add(jarOf(type));
            bubblewrap.show(jarOf(type));
        }
        String classPath = jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        Path options = jarOf(ChildMain.class).resolveSibling("jvm.options");
        if (System.getProperty("stagecoach.home") != null && Files.exists(options)) {
            bubblewrap.show(options.resolveSibling(""));
            arguments.add("@" + options);
            for (String argument : ProcessHandle.current().info().arguments().orElse(new String[0])) {
                if (argument.startsWith(ARCHIVE_OPTION)) {
                    for (String archive :
                            argument.substring(ARCHIVE_OPTION.length()).split(File.pathSeparator, -1)) {
                        bubblewrap.show(Path.of(archive));
                    }
                    arguments.add(argument);
                    classPath = System.getProperty("java.class.path") + File.pathSeparator + classPath;
                }
            }
        }
        Collections.addAll(arguments, "-javaagent:" + jars.get(0), "-cp", classPath);
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
