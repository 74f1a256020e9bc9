package io.stagecoach.runtime.library;

import io.stagecoach.api.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads one library's jars. It sees the JDK and the SDK, and nothing else of the runtime or of other libraries. */
final class LibraryLoader extends URLClassLoader {
    private static final String SDK_PACKAGE = Stage.class.getPackageName() + ".";

    /** The JDK has no such resources, and asking it searches every one of its modules. */
    private static final String METADATA = "META-INF/";

    private static final String SLF4J = "org.slf4j.LoggerFactory";

    private volatile boolean usesDriverManager;
    private volatile boolean driversRegistered;

    static {
        registerAsParallelCapable();
    }

    LibraryLoader(String name, List<Path> jars) throws IOException {
        super(name, urls(jars), ClassLoader.getPlatformClassLoader());
    }

    /** The jars in a folder, in order of name. */
    static List<Path> jarsIn(Path folder) throws IOException {
        return entriesOf(folder).stream().filter(LibraryLoader::isJar).toList();
    }

    static boolean isJar(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
    }

    /** What a folder holds, in order of name and without hidden files; nothing if there is no such folder. */
    static List<Path> entriesOf(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static URL[] urls(List<Path> jars) throws IOException {
        URL[] urls = new URL[jars.size()];
        for (int index = 0; index < urls.length; index++) {
            urls[index] = jars.get(index).toUri().toURL();
        }
        return urls;
    }

    @Override
    public @Nullable URL getResource(String name) {
        return name.startsWith(METADATA) ? findResource(name) : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.startsWith(METADATA) ? findResources(name) : super.getResources(name);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals("java.sql.DriverManager")) {
            usesDriverManager = true;
        }
        return name.startsWith(SDK_PACKAGE)
                ? Class.forName(name, false, Stage.class.getClassLoader())
                : super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = super.findClass(name);
        if (name.equals(SLF4J)) {
            bindSlf4j();
        }
        return found;
    }

    /** Gives SLF4J, if the library has no binding for it, the one that leads to the JDK's logging. */
    private void bindSlf4j() {
        boolean second = findResource("org/slf4j/spi/SLF4JServiceProvider.class") != null;
        String binding = second
                ? "META-INF/services/org.slf4j.spi.SLF4JServiceProvider"
                : "org/slf4j/impl/StaticLoggerBinder.class";
        URL folder = LibraryLoader.class.getResource(second ? "/META-INF/slf4j-2/" : "/META-INF/slf4j-1/");
        if (folder != null && findResource(binding) == null) {
            addURL(folder);
        }
    }

    /**
     * The jar with the SLF4J bindings, in which every search for a resource then looks. Nothing if the runtime is packed
     * with a host's own files, which no library may read.
     */
    static Optional<Path> bindingJar() {
        String place = LibraryLoader.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();
        return place.matches("file:.*/runtime-[^/]*\\.jar")
                ? Optional.of(Path.of(URI.create(place)))
                : Optional.empty();
    }

    /** {@code DriverManager} looks for drivers only once, in the library that happens to use it first. */
    void registerDrivers() {
        if (!driversRegistered && findResource("META-INF/services/java.sql.Driver") != null) {
            try {
                ServiceLoader.load(Driver.class, this).forEach(driver -> {});
            } catch (ServiceConfigurationError | LinkageError broken) {
                // The stage may not need it, and meets the same failure if it does.
            }
        }
        driversRegistered = true;
    }

    @Override
    public void close() throws IOException {
        try {
            if (usesDriverManager) {
                releaseDrivers();
            }
        } finally {
            usesDriverManager = false;
            super.close();
        }
    }

    private void releaseDrivers() throws IOException {
        String name = DriverRelease.class.getName();
        try (InputStream in = DriverRelease.class.getResourceAsStream("DriverRelease.class")) {
            byte[] code = in.readAllBytes();
            Class<?> copy = findLoadedClass(name);
            Callable<?> release = (Callable<?>) (copy == null ? defineClass(name, code, 0, code.length) : copy)
                    .getConstructor()
                    .newInstance();
            // Listing the drivers can register more: it initialises namesakes of other libraries' drivers.
            release.call();
            release.call();
        } catch (Exception | LinkageError e) {
            throw new IOException("the JDBC drivers of " + getName() + " can't be released", e);
        }
    }
}
