package io.stagecoach.runtime.library;

import io.stagecoach.api.Lifecycle;
import io.stagecoach.api.StageProvider;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Guard;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One stage library: its class loader, and the permissions that its code runs under. */
public final class Library implements Closeable {
    /** Where a library comes from. */
    public enum Origin {
        /** From the installation's {@code libs/}. */
        BUNDLED,
        /** From {@code user-libs/}. */
        USER,
        /** From the program that hosts the runtime, which trusts it as its own code. */
        HOST
    }

    private final String id;
    private final Origin origin;
    private final @Nullable Path folder;
    private @Nullable Path place;
    private final ClassLoader loader;
    private final Grants grants;
    private final @Nullable Guard guard;
    private final @Nullable Path driverFolder;
    private final Map<String, LibraryLoader> drivers = new LinkedHashMap<>();

    Library(
            String id,
            Origin origin,
            @Nullable Path folder,
            ClassLoader loader,
            Grants grants,
            @Nullable Guard guard,
            @Nullable Path driverFolder) {
        this.id = id;
        this.origin = origin;
        this.folder = folder;
        this.place = folder;
        this.loader = loader;
        this.grants = driverFolder == null ? grants : grants.withReadable(driverFolder);
        this.guard = guard;
        this.driverFolder = driverFolder;
        register(loader);
    }

    /** Opens, in a child process or on a cluster, a library that the run's own process has found. */
    public static Library inChild(
            String id, Origin origin, Path folder, Grants grants, @Nullable Guard guard, @Nullable Path drivers)
            throws IOException {
        ClassLoader loader = new LibraryLoader(id, LibraryLoader.jarsIn(folder.resolve("lib")));
        return new Library(id, origin, folder, loader, grants, guard, drivers);
    }

    public String id() {
        return id;
    }

    public Origin origin() {
        return origin;
    }

    /** The folder that the policy knows it by; nothing if it comes from a class path. */
    public Optional<Path> place() {
        return Optional.ofNullable(place);
    }

    /** Notes that its folder is a copy, or was unpacked, of what is installed elsewhere. */
    Library standingFor(Path installed) {
        place = installed;
        return this;
    }

    /** The folder that holds its files; nothing if it comes from a class path. */
    public Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    public @Nullable Path driverFolder() {
        return driverFolder;
    }

    public Grants grants() {
        return grants;
    }

    public ClassLoader loader() {
        return loader;
    }

    /** Loads a stage's class through its provider. Call it inside the stage's {@link Sandbox}. */
    Class<? extends Lifecycle> stageClass(String provider) throws ReflectiveOperationException {
        return Class.forName(provider, true, loader)
                .asSubclass(StageProvider.class)
                .getConstructor()
                .newInstance()
                .stageClass();
    }

    /** Where one stage of one run executes this library's code, with some permissions of its own. */
    public Sandbox sandbox(String stage, String run, Grants extra) {
        return new Sandbox(loader, guard, guard == null ? null : guard.subject(loader, stage, run, extra));
    }

    /** Why the library could not use a path although a stage's options name it. */
    public Optional<String> refusalOf(Path path, Grants.Use use) {
        return grants.refusalOf(path, use);
    }

    /** Runs the library's code, so call it inside a {@link Sandbox}. */
    void prepare() {
        if (origin == Origin.USER && loader instanceof LibraryLoader owned) {
            owned.registerDrivers();
        }
    }

    /** A class loader for each jar or folder of drivers, made when it is first asked for. */
    public synchronized Map<String, ClassLoader> drivers() throws IOException {
        if (driverFolder != null && drivers.isEmpty()) {
            for (Path entry : LibraryLoader.entriesOf(driverFolder)) {
                List<Path> jars = LibraryLoader.isJar(entry) ? List.of(entry) : LibraryLoader.jarsIn(entry);
                if (!jars.isEmpty()) {
                    String name = entry.getFileName().toString();
                    LibraryLoader driver = new LibraryLoader(id + "/" + name, jars);
                    register(driver);
                    drivers.put(name, driver);
                }
            }
        }
        return Collections.unmodifiableMap(drivers);
    }

    private void register(ClassLoader owned) {
        if (guard != null) {
            guard.register(owned, id, grants);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (LibraryLoader driver : drivers.values()) {
            driver.close();
        }
        if (loader instanceof LibraryLoader owned) {
            owned.close();
        }
    }
}
