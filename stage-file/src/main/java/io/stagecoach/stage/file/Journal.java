package io.stagecoach.stage.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Makes a change to a file and its checkpoint one step. A commit is first written down as an intent, then carried out,
 * and then the intent is renamed to be the last commit. So only an intent that is left over makes recovery look at the
 * file, and what becomes of the file after a commit is its owner's affair.
 */
final class Journal {
    /** Starts the name of every temporary file. No source's pattern matches it. */
    static final String TEMPORARY_PREFIX = ".stagecoach-";

    private final Path file;
    private final Path folder;
    private final Path temporary;
    private final Path stateFolder;
    private final Path committed;
    private final Path intent;

    /** @param file the destination's real path */
    Journal(Path file, Path stateFolder, String checkpointKey) {
        this.file = file;
        this.stateFolder = stateFolder;
        folder = Objects.requireNonNull(file.getParent());
        String key = HexFormat.of().formatHex(checkpointKey.getBytes(UTF_8));
        committed = stateFolder.resolve(key + ".commit");
        intent = stateFolder.resolve(key + ".intent");
        byte[] owner = (committed.toAbsolutePath() + "\0" + file).getBytes(UTF_8);
        temporary = folder.resolve(TEMPORARY_PREFIX + UUID.nameUUIDFromBytes(owner) + ".tmp");
    }

    Path file() {
        return file;
    }

    /** A file beside the destination, with the same name in every run. */
    Path temporary() {
        return temporary;
    }

    /** Makes the temporary file anew, no more widely readable than the destination. */
    FileChannel newTemporary() throws IOException {
        Files.createDirectories(folder);
        Files.deleteIfExists(temporary);
        if (!Files.exists(file)
                || !file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return FileChannel.open(temporary, CREATE_NEW, READ, WRITE);
        }
        var permissions = Files.getPosixFilePermissions(file);
        FileChannel channel = FileChannel.open(
                temporary, Set.of(CREATE_NEW, READ, WRITE), PosixFilePermissions.asFileAttribute(permissions));
        try {
            // The process's umask may have narrowed them.
            Files.setPosixFilePermissions(temporary, permissions);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Deletes the temporary file, unless recovery needs it. */
    void dropTemporary() throws IOException {
        if (!Files.exists(intent)) {
            Files.deleteIfExists(temporary);
        }
    }

    @Nullable
    Commit last() throws IOException {
        return Files.exists(committed) ? Commit.read(committed) : null;
    }

    /** Commits with no change to the destination. */
    void record(Commit commit) throws IOException {
        if (commit.step() == Commit.Step.STAGED) {
            sync(folder);
        }
        save(commit, committed);
    }

    /** Commits by giving the temporary file the destination's name; or returns false if the options forbid that. */
    boolean rename(Commit commit, StandardCopyOption... options) throws IOException {
        save(commit, intent);
        try {
            Files.move(temporary, file, options);
        } catch (IOException e) {
            forget();
            if (e instanceof FileAlreadyExistsException && commit.step() == Commit.Step.CREATED) {
                return false;
            }
            throw FileFailures.writing(file, e);
        }
        sync(folder);
        settle();
        return true;
    }

    /** Commits by adding the temporary file to the destination; or returns false if that no longer ends as it did. */
    boolean append(Commit commit) throws IOException {
        save(commit, intent);
        try (FileChannel channel = FileChannel.open(file, READ, WRITE);
                FileChannel addition = FileChannel.open(temporary, READ)) {
            Appending appending = new Appending(commit, channel, addition);
            if (!appending.lock() || !appending.isUntouched()) {
                forget();
                return false;
            }
            try {
                appending.write();
            } catch (IOException e) {
                if (!channel.isOpen() || !appending.undo()) {
                    throw e;
                }
                forget();
                throw FileFailures.writing(file, e);
            }
        } catch (NoSuchFileException e) {
            forget();
            return false;
        }
        settle();
        Files.delete(temporary);
        return true;
    }

    /** Settles a commit that was left half done, and returns the last one's checkpoint. */
    Optional<Checkpoint> recover() throws IOException {
        if (Files.exists(intent)) {
            Commit commit = Commit.read(intent);
            boolean appending = commit.step() == Commit.Step.APPENDED;
            boolean staged = Files.exists(temporary);
            if ((appending || !staged) && commit.isIn(file)) {
                try (FileChannel channel = FileChannel.open(file, WRITE)) {
                    channel.force(true);
                }
                sync(folder);
                settle();
            } else if (appending ? staged && undoAppending(commit) : staged || commit.step() == Commit.Step.RENAMED) {
                forget();
            } else {
                throw new StageException(
                        "commit-in-doubt",
                        "a run ended while it was adding rows to " + file + " at byte "
                                + (appending ? commit.start() : 0) + ", and the file has been changed since. Remove"
                                + " what it has of those rows, then delete " + intent + " to have them written again.");
            }
        }
        return Optional.ofNullable(last()).map(Commit::checkpoint);
    }

    private boolean undoAppending(Commit commit) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ, WRITE);
                FileChannel addition = FileChannel.open(temporary, READ)) {
            Appending appending = new Appending(commit, channel, addition);
            return appending.lock() && appending.undo();
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private void save(Commit commit, Path place) throws IOException {
        Path next = place.resolveSibling(place.getFileName() + ".new");
        try (FileChannel channel = FileChannel.open(next, CREATE, TRUNCATE_EXISTING, WRITE)) {
            Channels.newOutputStream(channel).write(commit.encode());
            channel.force(true);
        }
        Files.move(next, place, StandardCopyOption.ATOMIC_MOVE);
        sync(stateFolder);
    }

    private void settle() throws IOException {
        Files.move(intent, committed, StandardCopyOption.ATOMIC_MOVE);
        sync(stateFolder);
    }

    private void forget() throws IOException {
        Files.delete(intent);
        sync(stateFolder);
    }

    /** Makes a folder's entries durable, where a folder can be opened: Windows has no way. */
    private static void sync(Path place) throws IOException {
        if (place.getFileSystem().supportedFileAttributeViews().contains("posix") && Files.isReadable(place)) {
            try (FileChannel channel = FileChannel.open(place, READ)) {
                channel.force(true);
            }
        }
    }
}
