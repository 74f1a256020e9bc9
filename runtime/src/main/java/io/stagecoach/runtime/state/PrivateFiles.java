package io.stagecoach.runtime.state;

import io.stagecoach.api.StageException;
import io.stagecoach.runtime.log.FileFailures;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** Folders that only their owner can enter, and files that are replaced whole or not at all. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Makes a folder and those above it, if they are missing. */
    public static Path folder(Path folder) {
        try {
            return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, ownerOnly(folder));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** Makes a folder that must not exist yet, as in a place that others can write to. */
    public static void newFolder(Path folder) {
        try {
            Files.createDirectory(folder, ownerOnly(folder));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private static FileAttribute<?>[] ownerOnly(Path folder) {
        return isPosix(folder)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** Makes or replaces a file, durably. */
    public static void replace(Path file, byte[] content) {
        Path next = file.resolveSibling(file.getFileName() + ".next");
        try {
            try (FileOutputStream out = new FileOutputStream(next.toFile())) {
                out.write(content);
                out.getFD().sync();
            }
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            syncFolderOf(file);
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    static void syncFolderOf(Path file) throws IOException {
        if (isPosix(file)) {
            try (FileChannel folder = FileChannel.open(file.toAbsolutePath().resolveSibling(""))) {
                folder.force(true);
            }
        }
    }

    /** Deletes a file, or a folder with all that it holds, if it is there. */
    public static void delete(Path path) {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(entry);
            }
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    static StageException failure(Path path, IOException cause) {
        return new StageException("working-file", "can't use " + path + ": " + FileFailures.reason(cause), cause);
    }
}
