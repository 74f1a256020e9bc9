package io.stagecoach.runtime.library;

import io.stagecoach.api.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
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

    private static final String SLF4J_PACKAGE = "org.slf4j.";
    private static final String SLF4J_PROVIDERS = "META-INF/services/org.slf4j.spi.SLF4JServiceProvider";

    /** Where among the runtime's resources the SLF4J binding is, once the library has been lent one. */
    private volatile @Nullable String binding;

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
        URL lent = name.startsWith(SLF4J_PACKAGE) ? inBinding(name.replace('.', '/') + ".class") : null;
        if (lent != null) {
            try (InputStream in = lent.openStream()) {
                byte[] code = in.readAllBytes();
                return defineClass(name, code, 0, code.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
        Class<?> found = super.findClass(name);
        if (name.equals(SLF4J_PACKAGE + "LoggerFactory")) {
            bindSlf4j();
        }
        return found;
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        URL lent = name.equals(SLF4J_PROVIDERS) ? inBinding(name) : null;
        return lent == null ? super.findResources(name) : Collections.enumeration(List.of(lent));
    }

    /**
     * Gives SLF4J, if the library has no binding for it, the one that leads to the JDK's logging. That stays off the class
     * path, where every search for a resource would open the runtime's jar, which the library may not read.
     */
    private void bindSlf4j() {
        boolean second = findResource("org/slf4j/spi/SLF4JServiceProvider.class") != null;
        if (findResource(second ? SLF4J_PROVIDERS : "org/slf4j/impl/StaticLoggerBinder.class") == null) {
            binding = second ? "/META-INF/slf4j-2/" : "/META-INF/slf4j-1/";
        }
    }

    private @Nullable URL inBinding(String resource) {
        return binding == null ? null : LibraryLoader.class.getResource(binding + resource);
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
