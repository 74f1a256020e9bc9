package io.stagecoach.security;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files and links that a confined process sees, as arguments for bubblewrap. */
final class Mounts {
    static final Path ROOT = Path.of("/");

    private static final int MOST_LINKS = 40;

    final Map<Path, Level> levels = new TreeMap<>();

    private final Map<Path, Path> links = new TreeMap<>();

    enum Level {
        NONE,
        READ,
        WRITE;

        Level atLeast(Level other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    /** Repeats the links on a path, so that it leads where it does outside. */
    void addLinksOn(Path path) throws IOException {
        addLinksOn(path.toAbsolutePath(), MOST_LINKS);
    }

    private void addLinksOn(Path path, int left) throws IOException {
        for (Path part = path; part != null && left > 0; part = part.getParent()) {
            Path link = Files.isSymbolicLink(part) ? RealPaths.ofEntry(part) : null;
            if (link != null && !links.containsKey(link)) {
                Path target = Files.readSymbolicLink(link);
                links.put(link, target);
                addLinksOn(link.resolveSibling(target), left - 1);
            }
        }
    }

    /** The level of the nearest mount above a path. */
    Level enclosing(Path path) {
        for (Path above = path.getParent(); above != null; above = above.getParent()) {
            Level level = levels.get(above);
            if (level != null) {
                return level;
            }
        }
        return Level.NONE;
    }

    /** @param pinned folders that must be mounts of their own */
    List<String> arguments(Set<Path> pinned) {
        List<String> mounts = new ArrayList<>();
        List<String> sealing = new ArrayList<>();
        levels.forEach((path, level) -> {
            String name = path.toString();
            if (level == enclosing(path) && !(level == Level.WRITE && pinned.contains(path))) {
                return;
            }
            if (level != Level.NONE) {
                Collections.addAll(mounts, level == Level.WRITE ? "--bind" : "--ro-bind", name, name);
            } else if (Files.isDirectory(path)) {
                Collections.addAll(mounts, "--tmpfs", name);
                Collections.addAll(sealing, "--remount-ro", name);
            } else {
                Collections.addAll(mounts, "--ro-bind", "/dev/null", name);
            }
        });
        links.forEach((link, target) -> {
            if (enclosing(link) == Level.NONE && !link.startsWith("/proc") && !link.startsWith("/dev")) {
                Collections.addAll(mounts, "--symlink", target.toString(), link.toString());
            }
        });
        Collections.addAll(mounts, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev");
        mounts.addAll(sealing);
        if (levels.getOrDefault(ROOT, Level.NONE) == Level.NONE) {
            // A write outside the grants must fail, and not vanish with the process.
            Collections.addAll(mounts, "--remount-ro", "/");
        }
        return mounts;
    }
}
