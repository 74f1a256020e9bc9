package io.stagecoach.security;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds where a path leads, also when its last names don't exist yet. */
final class RealPaths {
    private static final int MOST_LINKS = 40;

    private RealPaths() {}

    /** The file that opening the path would reach or create. */
    static Path of(Path path) {
        return follow(path.toAbsolutePath(), MOST_LINKS);
    }

    /** Like {@link #of}, but a link in the last place stands for itself, as it does when it is deleted or moved. */
    static Path ofEntry(Path path) {
        return entry(path.toAbsolutePath(), MOST_LINKS);
    }

    private static Path follow(Path path, int linksLeft) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path entry = entry(path, linksLeft);
            if (linksLeft == 0 || !Files.isSymbolicLink(entry)) {
                return entry;
            }
            try {
                return follow(entry.resolveSibling(Files.readSymbolicLink(entry)), linksLeft - 1);
            } catch (IOException removed) {
                return entry;
            }
        }
    }

    private static Path entry(Path path, int linksLeft) {
        Path parent = path.getParent();
        return parent == null
                ? path
                : follow(parent, linksLeft).resolve(path.getFileName()).normalize();
    }
}
