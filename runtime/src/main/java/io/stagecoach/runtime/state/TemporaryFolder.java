package io.stagecoach.runtime.state;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A private folder in {@code java.io.tmpdir}, made when it is first needed. Its process holds a lock in it, so making one
 * can tell and delete those that a killed process has left.
 */
public final class TemporaryFolder implements AutoCloseable {
    private static final String PREFIX = "stagecoach-tmp-";

    /** It sorts first, and so is deleted last. */
    private static final String LOCK = ".lock-";

    private final Path path = Path.of(
            System.getProperty("java.io.tmpdir"),
            PREFIX + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
    private @Nullable FileChannel lock;

    /** Where it is or will be. */
    public Path path() {
        return path;
    }

    /** Makes it, unless it is there. */
    public synchronized Path make() {
        if (lock == null) {
            PrivateFiles.newFolder(path);
            try {
                // Closing any channel to a file ends this process's lock on it, so the name tells whose it is.
                ProcessHandle process = ProcessHandle.current();
                String own = LOCK + process.pid() + "-"
                        + process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
                Path unlocked = path.resolve(".new");
                lock = FileChannel.open(unlocked, CREATE_NEW, WRITE);
                lock.tryLock();
                Files.move(unlocked, path.resolve(own));
                clearOthers(own);
            } catch (IOException e) {
                throw PrivateFiles.failure(path, e);
            }
        }
        return path;
    }

    private void clearOthers(String own) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(path.resolveSibling(""), PREFIX + "*")) {
            UserPrincipal user = Files.getOwner(path);
            folders.forEach(folder -> clearIfLeft(folder, user, own));
        } catch (IOException | DirectoryIteratorException unlistable) {
            // This folder is of use all the same.
        }
    }

    private static void clearIfLeft(Path folder, UserPrincipal user, String own) {
        try {
            if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
                    || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
                return;
            }
            try (DirectoryStream<Path> locks = Files.newDirectoryStream(folder, LOCK + "*")) {
                for (Path file : locks) {
                    if (!file.endsWith(own) && isFree(file)) {
                        PrivateFiles.delete(folder);
                    }
                }
            }
        } catch (IOException
                | UncheckedIOException
                | DirectoryIteratorException
                | StageException
                | OverlappingFileLockException e) {
            // Its owner, or another run, is deleting it.
        }
    }

    private static boolean isFree(Path lock) throws IOException {
        try (FileChannel channel = FileChannel.open(lock, WRITE)) {
            return channel.tryLock() != null;
        }
    }

    /** @throws StageException if it can't be deleted */
    @Override
    public synchronized void close() {
        try (FileChannel held = lock) {
            if (held != null) {
                PrivateFiles.delete(path);
            }
        } catch (IOException e) {
            throw PrivateFiles.failure(path, e);
        }
    }
}
