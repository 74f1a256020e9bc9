package io.stagecoach.runtime.library;

import io.stagecoach.api.Stage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads one library's jars. It sees the JDK and the SDK, and nothing else of the runtime or of other libraries. */
final class LibraryLoader extends URLClassLoader {
    private static final String SDK_PACKAGE = Stage.class.getPackageName() + ".";

    /** The JDK has no such resources, and asking it searches every one of its modules. */
    private static final String METADATA = "META-INF/";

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
        return name.startsWith(SDK_PACKAGE)
                ? Class.forName(name, false, Stage.class.getClassLoader())
                : super.loadClass(name, resolve);
    }
}
