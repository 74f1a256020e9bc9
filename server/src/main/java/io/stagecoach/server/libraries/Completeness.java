package io.stagecoach.server.libraries;

import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Tells whether a library's folder still lacks a jar, as while it is being copied. None of its code runs for that. */
final class Completeness {
    private static final String SDK = "io/stagecoach/api/";
    private static final int CLASS_CONSTANT = 7;

    private Completeness() {}

    /** A jar that its stages' manifest lists, or a class that their code names, and that is not there. */
    static Optional<String> lackOf(Version version) throws IOException {
        Library library = version.catalog.libraries().get(0);
        List<String> providers = version.catalog.stages().values().stream()
                .map(type -> type.provider().replace('.', '/'))
                .toList();
        List<Path> jars = Discovery.jarsOf(version.files);
        for (Path file : jars) {
            try (JarFile jar = new JarFile(file.toFile(), false)) {
                List<String> own = providers.stream()
                        .filter(name -> jar.getEntry(name + ".class") != null)
                        .toList();
                Optional<String> lack = own.isEmpty() ? Optional.empty() : missingJar(jar.getManifest(), file, jars);
                for (int index = 0; lack.isEmpty() && index < own.size(); index++) {
                    lack = missingClass(own.get(index), jar, library.loader());
                }
                if (lack.isPresent()) {
                    return lack;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> missingJar(@Nullable Manifest manifest, Path own, List<Path> jars) {
        String listed = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        return Stream.ofNullable(listed)
                .flatMap(names -> Stream.of(names.split(" ", -1)))
                .filter(name -> name.matches("[^/%]+\\.jar") && !jars.contains(own.resolveSibling(name)))
                .findFirst();
    }

    /** It searches only the stage's package and those below, since a dependency may name classes that it does without. */
    private static Optional<String> missingClass(String provider, JarFile jar, ClassLoader loader) throws IOException {
        String home = provider.substring(0, provider.lastIndexOf('/') + 1);
        Set<String> seen = new HashSet<>(Set.of(provider));
        for (Deque<String> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            String name = open.remove();
            JarEntry entry = jar.getJarEntry(name + ".class");
            if (entry == null && !name.startsWith(SDK) && loader.getResource(name + ".class") == null) {
                return Optional.of("the jar with the class " + name.replace('/', '.'));
            } else if (entry != null && (home.isEmpty() ? !name.contains("/") : name.startsWith(home))) {
                try (InputStream code = jar.getInputStream(entry)) {
                    classesNamedBy(new ClassReader(code)).stream()
                            .filter(seen::add)
                            .forEach(open::add);
                } catch (IllegalArgumentException tooNew) {
                    // The run says so if the JVM can't read it either.
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> classesNamedBy(ClassReader code) {
        char[] buffer = new char[code.getMaxStringLength()];
        return IntStream.range(1, code.getItemCount())
                .map(code::getItem)
                .filter(at -> at > 0 && code.readByte(at - 1) == CLASS_CONSTANT)
                .mapToObj(at -> code.readUTF8(at, buffer))
                .filter(name -> !name.startsWith("["))
                .toList();
    }
}
