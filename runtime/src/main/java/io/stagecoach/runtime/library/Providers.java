package io.stagecoach.runtime.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.StageException;
import io.stagecoach.api.StageProvider;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** Reads a library's service entries. {@code ServiceLoader} would load its classes, which isolation forbids. */
final class Providers {
    static final String ENTRY = "META-INF/services/" + StageProvider.class.getName();

    private static final int VERSION_OFFSET = 6;
    private static final int VERSION_OF_JAVA_0 = 44;

    private Providers() {}

    static Set<String> namesIn(ClassLoader loader) throws IOException {
        Set<String> names = new LinkedHashSet<>();
        for (URL entry : Collections.list(loader.getResources(ENTRY))) {
            try (InputStream in = open(entry)) {
                for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
                    names.add(line.split("#", 2)[0].strip());
                }
            }
        }
        names.remove("");
        for (String name : names) {
            requireLoadable(name, loader);
        }
        return names;
    }

    private static void requireLoadable(String name, ClassLoader loader) throws IOException {
        String file = name.replace('.', '/') + ".class";
        URL found = loader instanceof LibraryLoader own ? own.findResource(file) : loader.getResource(file);
        if (found == null) {
            throw new IOException("the class " + name + " is missing");
        }
        try (DataInputStream in = new DataInputStream(open(found))) {
            in.skipNBytes(VERSION_OFFSET);
            int java = Runtime.version().feature();
            if (in.readUnsignedShort() - VERSION_OF_JAVA_0 > java) {
                throw new StageException("library-broken", "it was compiled for a newer Java than " + java);
            }
        }
    }

    /** A cached jar would stay open after its library has been closed. */
    private static InputStream open(URL resource) throws IOException {
        URLConnection connection = resource.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }
}
