package io.stagecoach.runtime.install;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.state.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Makes one change to an installation's {@code user-libs/}, which it has to itself until it is closed. A library is
 * unpacked and checked in a hidden folder there, so that it takes its place by being renamed.
 *
 * <p>An {@link IOException} means that the installation can't be written, and an {@link InstallException} that the
 * request is at fault.
 */
public final class Installer implements Closeable {
    private final Path home;
    private final Path libraries;
    private final Path work;
    private final Path incoming;
    private final Path replaced;
    private final FileChannel lock;

    public Installer(Path home) throws IOException {
        this.home = home;
        libraries = Files.createDirectories(home.resolve("user-libs"));
        work = libraries.resolve(".work");
        incoming = work.resolve("incoming");
        replaced = work.resolve("replaced");
        lock = FileChannel.open(libraries.resolve(".lock"), CREATE, WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another `stagecoach libs` command is at work there");
            }
            settle();
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** Unpacks and checks an archive. Nothing takes effect yet, and none of its code runs. */
    public Candidate examine(Path archive) throws IOException {
        String id = StageArchive.unpack(archive, Files.createDirectories(incoming));
        Inspection inspection = new Inspection(home, archive, incoming.resolve(id));
        List<Descriptor> stages = inspection.stages();
        inspection.requireFreeNames(stages);
        List<String> requested = inspection.permissions();
        boolean upgrade = isInstalled(id);
        // Grants that outlived their library were not accepted for this one.
        List<String> earlier = upgrade ? new AcceptedGrants(home, id).lines() : List.of();
        return new Candidate(
                id,
                upgrade,
                stages,
                requested,
                requested.stream().filter(earlier::contains).toList());
    }

    /**
     * Puts the library that was examined in its place.
     *
     * @param accept whether it gets all that it asks for, or only what was accepted before
     */
    public void install(Candidate candidate, boolean accept) throws IOException {
        String id = candidate.id();
        Path folder = libraries.resolve(id);
        AcceptedGrants grants = new AcceptedGrants(home, id);
        if (candidate.upgrade()) {
            Files.move(folder, Files.createDirectories(replaced).resolve(id), ATOMIC_MOVE);
        } else {
            grants.replace(List.of());
        }
        Files.move(incoming.resolve(id), folder, ATOMIC_MOVE);
        try {
            grants.replace(accept ? candidate.requested() : candidate.accepted());
        } catch (IOException e) {
            Files.move(folder, incoming.resolve(id), ATOMIC_MOVE);
            throw e;
        }
    }

    /** Removes a library and the grants that were accepted for it. */
    public void remove(String id) throws IOException {
        boolean valid = StageArchive.ID.matcher(id).matches();
        if (!valid || !(isInstalled(id) || new AcceptedGrants(home, id).exist())) {
            throw new InstallException(
                    valid && Files.isDirectory(home.resolve("libs").resolve(id))
                            ? "\"" + id + "\" is a bundled library, and can't be removed."
                            : "There is no library \"" + id + "\" in user-libs. See `stagecoach libs list`.");
        }
        new AcceptedGrants(home, id).replace(List.of());
        if (isInstalled(id)) {
            Files.move(libraries.resolve(id), Files.createDirectories(work).resolve("removed"), ATOMIC_MOVE);
        }
    }

    private boolean isInstalled(String id) {
        return Files.isDirectory(libraries.resolve(id));
    }

    /** Puts back a library whose replacement never arrived, through a failure or a kill, and deletes the rest. */
    private void settle() throws IOException {
        if (Files.isDirectory(replaced)) {
            try (DirectoryStream<Path> folders = Files.newDirectoryStream(replaced)) {
                for (Path folder : folders) {
                    Path place = libraries.resolve(folder.getFileName());
                    if (!Files.exists(place, NOFOLLOW_LINKS)) {
                        Files.move(folder, place, ATOMIC_MOVE);
                    }
                }
            }
        }
        PrivateFiles.delete(work);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            settle();
        }
    }
}
