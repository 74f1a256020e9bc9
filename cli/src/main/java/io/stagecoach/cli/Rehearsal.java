package io.stagecoach.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stagecoach.runtime.Stagecoach;
import io.stagecoach.runtime.library.Library;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;

/**
 * Loads the classes that a run needs, so that the launcher can have the JVM archive them. It runs without the guard, and
 * therefore runs no user's library. It works in the current folder and connects to nothing.
 */
public final class Rehearsal {
    private static final String PIPELINE = """
            stages:
              - {id: in, type: file-source, path: in.csv}
              - id: out
                type: file-target
                path: ${param:out}
            """;

    /** The lambdas of these classes' constants are archived only if the classes are initialised. */
    private static final String SCRAM = "org.postgresql.shaded.com.ongres.";

    /** Where a bundled library names the classes that it needs of a large dependency, one pattern a line. */
    private static final String STARTUP_CLASSES = "META-INF/stagecoach/startup-classes";

    private Rehearsal() {}

    public static void main(String[] arguments) throws Exception {
        Files.writeString(Path.of("in.csv"), "id,name\n1,a\n");
        Files.writeString(Path.of("rehearsal.yaml"), PIPELINE);
        Main.execute("run", "rehearsal.yaml", "--state", "state", "-p", "out=out.csv");
        Path home = Path.of(System.getProperty("stagecoach.home"));
        loadAll(home.resolve("lib"), "{security,asm,sdk-api,runtime}-*.jar", name -> true, Main.class.getClassLoader());
        Stagecoach stagecoach = Stagecoach.builder().home(home).build();
        for (Library library : stagecoach.catalog().libraries()) {
            Path jars = home.resolve("libs").resolve(library.id()).resolve("lib");
            loadAll(jars, "{stage,formats,postgresql,mariadb,rhino}-*.jar", name -> true, library.loader());
            try (InputStream patterns = library.loader().getResourceAsStream(STARTUP_CLASSES)) {
                if (patterns != null) {
                    String any = new String(patterns.readAllBytes(), UTF_8)
                            .lines()
                            .filter(line -> !line.startsWith("#"))
                            .collect(joining("|"));
                    loadAll(jars, "*.jar", Pattern.compile(any).asMatchPredicate(), library.loader());
                }
            }
        }
        WarmUp.forLogins();
        SSLContext.getDefault().createSSLEngine();
        System.exit(0);
    }

    private static void loadAll(Path folder, String glob, Predicate<String> wanted, ClassLoader loader)
            throws IOException {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, glob)) {
            for (Path jar : jars) {
                try (JarFile file = new JarFile(jar.toFile())) {
                    file.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.contains("-"))
                            .map(name -> name.replace(".class", "").replace('/', '.'))
                            .filter(wanted)
                            .forEach(name -> load(name, loader));
                }
            }
        }
    }

    private static void load(String name, ClassLoader loader) {
        try {
            // Reflection links the class, and only linked classes are archived.
            Constructor<?>[] unused =
                    Class.forName(name, name.startsWith(SCRAM), loader).getDeclaredConstructors();
        } catch (ClassNotFoundException | LinkageError e) {
            // It needs an optional dependency, so no run loads it either.
        }
    }
}
