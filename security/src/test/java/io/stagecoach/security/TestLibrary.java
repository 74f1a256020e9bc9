package io.stagecoach.security;

import io.stagecoach.security.library.Stage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The classes of the {@code library} package in a loader of their own, under the guard. */
final class TestLibrary {
    private final Guard guard = Guard.install().orElseThrow();
    private final String name;
    private final ClassLoader loader;

    /** The library also gets the jars that hold the given classes. */
    TestLibrary(String name, Class<?>... dependencies) {
        this.name = name;
        URL[] classPath = Stream.concat(Stream.of(Stage.class), Stream.of(dependencies))
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader());
        guard.register(loader, name, Grants.none());
    }

    ClassLoader loader() {
        return loader;
    }

    /** Replaces the library's grants with those of a policy file that is written to the folder. */
    void grant(Path folder, Map<String, String> properties, String lines) throws IOException {
        Path file = Files.writeString(folder.resolve("security.policy"), "grant {\n" + lines + "\n};");
        guard.register(loader, name, Policy.read(file, properties).grantsFor(folder.resolve(name)));
    }

    Subject subject(Grants extra) {
        return guard.subject(loader, "forecast", "run-1", extra);
    }

    /** Calls a method of {@link Stage} as a stage without extra grants. */
    Object call(String method, Object... arguments) throws Exception {
        return subject(Grants.none()).call(() -> invoke(loader, method, arguments));
    }

    /** Calls a method of the loader's {@link Stage} without setting a subject. */
    static Object invoke(ClassLoader loader, String name, Object... arguments) throws Exception {
        Method method = Stream.of(loader.loadClass(Stage.class.getName()).getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        try {
            return method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
