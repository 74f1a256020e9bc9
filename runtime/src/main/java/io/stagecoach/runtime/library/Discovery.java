package io.stagecoach.runtime.library;

import io.stagecoach.api.StageException;
import io.stagecoach.api.StageProvider;
import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Json;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.security.Grants;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Fills a {@link Catalog}. A library that is broken becomes one of its faults and stops nothing else. */
public final class Discovery {
    private static final int DESCRIPTOR_FORMAT = 1;

    private final Catalog catalog;
    private final Policy policy;
    private final @Nullable Guard guard;
    private final @Nullable Path drivers;
    private @Nullable Path home;

    /** @param guard null in a JVM without the agent, where no policy can be enforced */
    public Discovery(Policy policy, @Nullable Guard guard, @Nullable Path drivers) {
        this.catalog = new Catalog(policy);
        this.policy = policy;
        this.guard = guard;
        this.drivers = drivers;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Names the installation, for libraries that are not yet in one of its folders. */
    public void installedIn(Path installation) {
        home = installation;
    }

    /** Adds the stages that the host program's own class loader holds. */
    public void addHost(ClassLoader loader) {
        add("host", () -> new Library("host", Library.Origin.HOST, null, loader, Grants.none(), null, drivers));
    }

    /** Adds the jars and folders of a class path as one library. Without the guard it runs unrestricted. */
    public void addClassPath(String id, List<Path> entries, Grants grants) {
        add(
                id,
                () -> new Library(
                        id, Library.Origin.USER, null, new LibraryLoader(id, entries), grants, guard, drivers));
    }

    /** Adds each {@code <id>/lib/*.jar} in a folder. */
    public void addFolder(Path folder, Library.Origin origin) {
        try {
            for (Path entry : LibraryLoader.entriesOf(folder)) {
                String id = entry.getFileName().toString();
                if (Files.isDirectory(entry) || (origin == Library.Origin.USER && LibraryLoader.isJar(entry))) {
                    addLibrary(entry, entry, origin);
                } else if (LibraryLoader.isJar(entry)) {
                    catalog.addFault(id, misplaced(entry));
                } else if (id.endsWith(".tar.gz") || id.endsWith(".tgz")) {
                    catalog.addFault(
                            id,
                            "is still packed, so only `serve` loads it; unpack it there with tar, then remove the archive");
                }
            }
        } catch (IOException e) {
            catalog.addFault(folder.toString(), "can't be read: " + FileFailures.reason(e));
        }
    }

    /**
     * Adds one library.
     *
     * @param place the folder that names it, and that the policy knows it by
     * @param files the folder with its files, which may be a copy
     */
    public void addLibrary(Path place, Path files, Library.Origin origin) {
        String id = String.valueOf(place.getFileName());
        note(id, () -> open(id, place, files, origin));
    }

    private static String misplaced(Path jar) {
        return "is a bare jar; move it to " + jar.resolveSibling("").getFileName() + "/<id>/lib/";
    }

    /** The jars of the library in a folder. */
    public static List<Path> jarsOf(Path library) throws IOException {
        return LibraryLoader.jarsIn(library.resolve("lib"));
    }

    private interface Opening {
        Library open() throws IOException;
    }

    private interface Listing {
        List<StageType> stagesOf(Library library) throws IOException;
    }

    private interface Adding {
        void run() throws IOException;
    }

    private void add(String id, Opening opening) {
        note(id, () -> add(opening.open(), Discovery::stagesOf));
    }

    private void add(Library library, Listing listing) throws IOException {
        try {
            catalog.add(library, listing.stagesOf(library));
        } catch (IOException | RuntimeException e) {
            library.close();
            throw e;
        }
    }

    /** Makes a failure the library's fault. */
    private void note(String id, Adding adding) {
        try {
            adding.run();
        } catch (StageException e) {
            catalog.addFault(id, "is left out: " + e.getMessage());
        } catch (IOException | RuntimeException e) {
            catalog.addFault(id, "is left out: it can't be loaded (" + e + ")");
        }
    }

    private void open(String id, Path place, Path folder, Library.Origin origin) throws IOException {
        if (origin == Library.Origin.USER && guard == null) {
            throw broken("this JVM runs without the guard, so no policy could be enforced on it");
        }
        Grants grants = place.equals(folder)
                ? policy.grantsFor(place)
                : policy.grantsFor(place).withReadable(folder);
        List<Path> jars = jarsOf(folder);
        Listing listing = Discovery::stagesOf;
        Optional<DataXLibraries.Found> transformers = declareStages(searched(origin, jars))
                ? Optional.empty()
                : DataXLibraries.find(
                        id, folder, home == null ? place.resolveSibling("").resolveSibling("") : home);
        if (transformers.isPresent()) {
            jars = transformers.get().classPath();
            grants = grants.withReadable(transformers.get().api());
            listing = transformers.get()::stagesOf;
        } else if (jars.isEmpty()) {
            throw broken(
                    Files.isRegularFile(folder)
                            ? "it " + misplaced(place)
                            : "there is no jar in " + place.resolve("lib"));
        }
        add(
                new Library(id, origin, folder, new LibraryLoader(id, jars), grants, guard, drivers).standingFor(place),
                listing);
    }

    /** Opens every jar, since a class loader skips a damaged one in silence. */
    static boolean declareStages(List<Path> jars) {
        boolean any = false;
        for (Path jar : jars) {
            try (JarFile entries = new JarFile(jar.toFile(), false)) {
                any |= entries.getEntry(Providers.ENTRY) != null;
            } catch (IOException e) {
                throw broken(jar.getFileName() + " is not a readable jar (" + e.getMessage() + ")");
            }
        }
        return any;
    }

    /** The jars that may hold stages. A bundled library's dependencies stay shut until a pipeline uses it. */
    private static List<Path> searched(Library.Origin origin, List<Path> jars) {
        List<Path> own = jars.stream()
                .filter(jar -> String.valueOf(jar.getFileName()).startsWith("stage-"))
                .toList();
        return origin == Library.Origin.BUNDLED && !own.isEmpty() ? own : jars;
    }

    private static List<StageType> stagesOf(Library library) throws IOException {
        if (library.origin() != Library.Origin.BUNDLED) {
            return stagesIn(library.loader(), library);
        }
        List<Path> jars = searched(library.origin(), jarsOf(library.folder().orElseThrow()));
        try (LibraryLoader own = new LibraryLoader(library.id(), jars)) {
            return stagesIn(own, library);
        }
    }

    private static List<StageType> stagesIn(ClassLoader resources, Library library) throws IOException {
        List<StageType> types = new ArrayList<>();
        for (String provider : Providers.namesIn(resources)) {
            if (library.folder().isPresent()) {
                requireOneCopy(provider, resources);
            }
            types.add(new StageType(descriptorOf(provider, resources), library, provider, null));
        }
        if (types.isEmpty() && library.origin() != Library.Origin.HOST) {
            throw broken("it declares no stage. Was it compiled with the sdk-processor annotation processor?");
        }
        return types;
    }

    /** An upgrade that is unpacked over the old version would run whichever jar comes first. */
    private static void requireOneCopy(String provider, ClassLoader loader) {
        List<String> jars = loader.resources(resourceOf(provider))
                .map(url -> url.getPath().replaceAll("^.*/([^/]*)!/.*$", "$1"))
                .toList();
        if (jars.size() > 1) {
            throw broken(String.join(" and ", jars) + " hold the same stage. Remove the library's folder before you"
                    + " unpack another version, or use `stagecoach libs install`.");
        }
    }

    private static String resourceOf(String provider) {
        return "META-INF/stagecoach/" + provider + ".json";
    }

    static Descriptor descriptorOf(String provider, ClassLoader loader) throws IOException {
        String resource = resourceOf(provider);
        try (InputStream in = loader.getResourceAsStream(resource)) {
            if (in == null) {
                throw broken("its descriptor " + resource + " is missing");
            }
            Json json = Json.read(in.readAllBytes());
            if (json.number("format") > DESCRIPTOR_FORMAT || json.number("sdk") > StageProvider.SDK_LEVEL) {
                throw broken("it was built with a newer SDK (level " + json.number("sdk") + ") than this runtime has"
                        + " (level " + StageProvider.SDK_LEVEL + "). Upgrade Stagecoach, or rebuild the library.");
            }
            return Descriptor.read(json);
        } catch (DocumentException e) {
            throw broken("its descriptor " + resource + " is damaged: " + e.getMessage());
        }
    }

    private static StageException broken(String reason) {
        return new StageException("library-broken", reason);
    }
}
