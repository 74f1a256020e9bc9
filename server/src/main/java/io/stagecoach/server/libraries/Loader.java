package io.stagecoach.server.libraries;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.install.InstallException;
import io.stagecoach.runtime.install.StageArchive;
import io.stagecoach.runtime.library.Discovery;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.log.FileFailures;
import io.stagecoach.runtime.log.LogSink;
import io.stagecoach.runtime.state.PrivateFiles;
import io.stagecoach.security.Guard;
import io.stagecoach.security.Policy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens libraries. A user's runs from a private copy, so that nothing that happens to its files reaches a run. */
final class Loader {
    private final Path home;
    private final Path copies;
    private final @Nullable Guard guard;
    private final LogSink log;
    private long made;

    /** Why a library can't be loaded. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(@Nullable String reason) {
            super(reason);
        }
    }

    private interface Filling {
        /** Returns the library's id. */
        String fill(Path folder) throws IOException;
    }

    Loader(Path home, Path copies, @Nullable Guard guard, LogSink log) {
        this.home = home;
        this.copies = copies;
        this.guard = guard;
        this.log = log;
        PrivateFiles.delete(copies);
    }

    static boolean isArchive(Path entry) {
        return (entry.toString().endsWith(".tar.gz") || entry.toString().endsWith(".tgz")) && !Files.isDirectory(entry);
    }

    /**
     * Loads an entry of {@code libs/} or {@code user-libs/}.
     *
     * @param arriving whether it has just changed, so that more of it may be to come
     */
    Version load(Path entry, Library.Origin origin, Policy policy, boolean arriving) throws Failure {
        if (origin == Library.Origin.BUNDLED) {
            return open(entry, entry, origin, null, policy);
        } else if (isArchive(entry)) {
            return fromCopy(folder -> StageArchive.unpack(entry, folder), policy);
        } else if (!Files.isDirectory(entry)) {
            throw new Failure(entry.getFileName() + " is a bare jar; move it to user-libs/<id>/lib/");
        }
        Version version = fromCopy(folder -> copy(entry, folder), policy);
        if (arriving) {
            requireWhole(version);
        }
        return version;
    }

    private static void requireWhole(Version version) throws Failure {
        Optional<String> problem;
        try {
            problem = Completeness.lackOf(version).map(lack -> "it is not loaded until " + lack + " has come.");
        } catch (IOException e) {
            problem = Optional.of("it can't be loaded: " + FileFailures.reason(e));
        }
        if (problem.isPresent()) {
            version.release();
            throw new Failure(problem.get());
        }
    }

    /** The same files under a new class loader. */
    Version reload(Version version, Policy policy) throws Failure {
        return version.origin == Library.Origin.BUNDLED
                ? load(version.place, version.origin, policy, false)
                : fromCopy(folder -> copy(version.files, folder), policy);
    }

    private Version fromCopy(Filling filling, Policy policy) throws Failure {
        Path folder = copies.resolve(Long.toString(++made));
        try {
            String id = filling.fill(PrivateFiles.folder(folder));
            if (Files.exists(home.resolve("libs").resolve(id))) {
                throw new IOException("\"" + id + "\" is the id of a bundled library");
            }
            return open(home.resolve("user-libs").resolve(id), folder.resolve(id), Library.Origin.USER, folder, policy);
        } catch (IOException | UncheckedIOException | InstallException | StageException e) {
            PrivateFiles.delete(folder);
            throw new Failure(
                    e instanceof IOException io ? "it can't be loaded: " + FileFailures.reason(io) : e.getMessage());
        }
    }

    private Version open(Path place, Path files, Library.Origin origin, @Nullable Path copy, Policy policy)
            throws Failure {
        Discovery discovery = new Discovery(policy, guard, home.resolve("drivers"));
        discovery.addLibrary(place, files, origin);
        Version version = new Version(place, files, origin, discovery.catalog(), copy, log);
        if (version.catalog.libraries().isEmpty()) {
            version.release();
            throw new Failure(version.catalog.faults().get(0).message());
        }
        return version;
    }

    private static String copy(Path library, Path into) throws IOException {
        String id = String.valueOf(library.getFileName());
        List<Path> entries;
        try (Stream<Path> tree = Files.walk(library, FileVisitOption.FOLLOW_LINKS)) {
            entries = tree.limit(StageArchive.MAX_ENTRIES + 1).toList();
        }
        long bytes = 0;
        for (Path entry : entries) {
            bytes += Files.size(entry);
            if (bytes > StageArchive.MAX_BYTES || entries.size() > StageArchive.MAX_ENTRIES) {
                throw new IOException("it holds more than 1 GiB or 10,000 files and folders");
            }
            Path target = into.resolve(id).resolve(library.relativize(entry));
            if (Files.isDirectory(entry)) {
                Files.createDirectory(target);
            } else if (Files.isRegularFile(entry)) {
                Files.copy(entry, target);
            }
        }
        return id;
    }
}
