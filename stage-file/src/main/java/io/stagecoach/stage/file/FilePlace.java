package io.stagecoach.stage.file;

import io.stagecoach.api.StageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** Works out what a path stands for. */
final class FilePlace {
    private static final String TABLE = "${table}";
    private static final List<String> DESCRIPTORS =
            List.of("/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd");
    private static final int MAX_LINKS = 40;

    private FilePlace() {}

    /** Whether the path is a standard stream, a pipe or a device, which can't be read twice or replaced. */
    static boolean isStream(Path path) {
        return FileKind.isStandardStream(path)
                || isDescriptor(path)
                || (!Files.isRegularFile(path) && Files.exists(path) && !Files.isDirectory(path));
    }

    /** Whether the path names a file that this process has open, of whatever kind. */
    static boolean isDescriptor(Path path) {
        String name = path.toString();
        for (String descriptor : DESCRIPTORS) {
            if (name.startsWith(descriptor) && path.startsWith(descriptor)) {
                return true;
            }
        }
        return false;
    }

    /** The path with a dataset's name in it, which stays one name in one folder and differs from every other. */
    static Path forTable(Path path, String table) {
        if (!path.toString().contains(TABLE)) {
            return path;
        }
        if (table.isEmpty()) {
            throw problem("`path` holds " + TABLE + ", but the source has no name for its table.");
        }
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < table.length(); at++) {
            char unit = table.charAt(at);
            if (unit < ' ' || "/\\:%".indexOf(unit) >= 0 || (unit == '.' && at == 0)) {
                name.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) unit));
            } else {
                name.append(unit);
            }
        }
        return path.getFileSystem().getPath(path.toString().replace(TABLE, name));
    }

    /** Where the file is or would be, past symbolic links, so that replacing it keeps them. */
    static Path real(Path path) throws IOException {
        Path file = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(file); links++) {
            if (links == MAX_LINKS) {
                throw problem(path + " is a symbolic link that leads in a circle.");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        Path folder = existingFolderAbove(file);
        return folder.toRealPath()
                .resolve(file.subpath(folder.getNameCount(), file.getNameCount()))
                .normalize();
    }

    /** Throws if a file can't be made or replaced here. */
    static void requireWritable(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw problem(path + " is a folder. Name a file in it.");
        }
        Path file = real(path);
        Path folder = existingFolderAbove(file);
        Path first = folder.resolve(file.getName(folder.getNameCount()));
        if (!first.equals(file) && Files.exists(first)) {
            throw problem("can't write " + path + ": " + first + " is not a folder.");
        }
        if (!Files.isWritable(folder) || (Files.exists(file) && !Files.isWritable(file))) {
            throw problem("can't write " + path + ": permission was denied.");
        }
    }

    static Path existingFolderAbove(Path absolute) {
        for (Path folder = absolute.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder)) {
                return folder;
            }
        }
        throw problem("no folder of " + absolute + " can be reached.");
    }

    private static StageException problem(String message) {
        return new StageException("bad-path", message).atOption("path");
    }
}
