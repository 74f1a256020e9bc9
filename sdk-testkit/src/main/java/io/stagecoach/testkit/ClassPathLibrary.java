package io.stagecoach.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads a test's class path as a stage library, once for all tests, since loading a driver takes long. */
final class ClassPathLibrary {
    /** The state folder of all tests, each of which has a pipeline name of its own. */
    static final Path STATE = temporaryFolder();

    private static final Map<ClassLoader, Catalog> LOADED = new HashMap<>();

    private ClassPathLibrary() {}

    static synchronized Catalog of(ClassLoader loader) {
        return LOADED.computeIfAbsent(loader, ClassPathLibrary::load);
    }

    private static Catalog load(ClassLoader loader) {
        Guard guard = Guard.install().orElse(null);
        if (guard == null) {
            System.err.println("sdk-testkit: stages run unguarded, so a missing permission won't show. To check"
                    + " permissions, start the tests' JVM with -javaagent: and the jar of io.stagecoach:security.");
        }
        Discovery discovery = new Discovery(Policy.empty(), guard, null);
        discovery.addClassPath("under-test", classPathOf(loader), requestOf(loader));
        // DriverManager looks for drivers once, for whoever asks first. Were that a stage, the test would find none.
        DriverManager.getDrivers();
        return discovery.catalog();
    }

    /** What the library asks for. A denial tells its author to add to that request. */
    private static Grants requestOf(ClassLoader loader) {
        Map<String, String> properties = Policy.properties(STATE.resolve("home"));
        Grants grants = Grants.parseRequest("the resource " + Grants.REQUEST, "", properties);
        for (URL request : loader.resources(Grants.REQUEST).toList()) {
            try (InputStream in = request.openStream()) {
                String text = new String(in.readAllBytes(), UTF_8);
                grants = grants.plus(Grants.parseRequest(request.getPath(), text, properties));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return grants;
    }

    private static List<Path> classPathOf(ClassLoader loader) {
        List<Path> entries = new ArrayList<>();
        for (ClassLoader next = loader; next != null; next = next.getParent()) {
            if (next instanceof URLClassLoader listing) {
                for (URL url : listing.getURLs()) {
                    entries.add(Path.of(URI.create(url.toString())));
                }
            }
        }
        for (String property : List.of("java.class.path", "jdk.module.path")) {
            for (String entry : System.getProperty(property, "").split(File.pathSeparator, -1)) {
                if (!entry.isEmpty()) {
                    entries.add(Path.of(entry).toAbsolutePath());
                }
            }
        }
        return entries.stream().distinct().toList();
    }

    private static Path temporaryFolder() {
        try {
            Path folder = Files.createTempDirectory("stagecoach-testkit");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> PrivateFiles.delete(folder)));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
