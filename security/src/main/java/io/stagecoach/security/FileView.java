package io.stagecoach.security;

import io.stagecoach.security.Mounts.Level;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Works out the mounts that show a confined process what its grants allow, and as little else as mounts can. */
final class FileView {
    /** How many entries of a shared folder can be covered. Each is a mount, and bubblewrap slows with their square. */
    private static final int MOST_COVERS = 1000;

    /** Stands for whatever may be below a folder. */
    private static final String ANYTHING = "any/thing";

    private final List<Grants> holders;
    private final boolean mayCreate;
    private final List<Path> needed = new ArrayList<>();
    private final Mounts mounts;

    /** Folders of which only some entries are granted, and in which files may come and go. */
    private final Map<Path, Level> shared = new HashMap<>();

    /** @param mayCreate whether to make the folders that are granted for writing and are missing */
    FileView(List<Grants> holders, boolean mayCreate, Mounts mounts) {
        this.mounts = mounts;
        this.holders = holders;
        this.mayCreate = mayCreate;
    }

    /** Shows a file or folder for reading, whatever the grants, if it exists. */
    void need(Path path) throws IOException {
        if (Files.exists(path)) {
            needed.add(RealPaths.of(path));
            mounts.addLinksOn(path);
        }
    }

    /** The arguments for bubblewrap. */
    List<String> arguments() throws IOException {
        needed.forEach(this::consider);
        for (Grants holder : holders) {
            for (Grant grant : holder.given) {
                consider(grant, holder, true);
            }
            for (Grant grant : holder.fromOptions) {
                consider(grant, holder, false);
            }
        }
        for (Path folder : shared.keySet()) {
            considerEntries(folder);
        }
        Set<Path> pinned = considerProtected();
        return mounts.arguments(pinned);
    }

    private void consider(Grant grant, Grants holder, boolean given) throws IOException {
        if (grant instanceof AllGrant) {
            consider(Mounts.ROOT);
        } else if (grant instanceof PatternGrant pattern) {
            Level level = levelOf(pattern.actions());
            FileAction action = level == Level.WRITE ? FileAction.WRITE : FileAction.READ;
            FileAccess inside = FileAccess.of(pattern.folder().resolve("any"), action);
            if (given || (holder.bounds.isWithinLimit(inside) && holder.bounds.protectionOf(inside) == null)) {
                share(pattern.folder(), level);
            }
        } else if (grant instanceof FileGrant file) {
            Level level = levelOf(file.actions());
            Path parent = file.path().getParent();
            if (given && file.reach() != Reach.ITSELF) {
                create(file.path(), level);
            }
            if (file.reach() != Reach.DESCENDANTS && Files.isDirectory(file.path())) {
                share(file.path(), level);
            } else if (given
                    && level == Level.WRITE
                    && parent != null
                    && file.reach() == Reach.ITSELF
                    && Files.notExists(file.path())) {
                share(parent, level);
            } else {
                consider(file.path());
            }
        }
    }

    private static Level levelOf(Set<FileAction> actions) {
        if (FileAction.anyChanges(actions)) {
            return Level.WRITE;
        }
        return actions.contains(FileAction.READ) || actions.contains(FileAction.EXECUTE) ? Level.READ : Level.NONE;
    }

    private void create(Path folder, Level level) throws IOException {
        if (mayCreate && level == Level.WRITE && Files.notExists(folder)) {
            Files.createDirectories(folder);
        }
    }

    private void share(Path folder, Level level) throws IOException {
        create(folder, level);
        if (Files.isDirectory(folder)) {
            shared.merge(folder, level, Level::atLeast);
            consider(folder);
        }
    }

    private void consider(Path path) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                && !Files.isSymbolicLink(path)
                && !path.startsWith("/proc")
                && !path.startsWith("/dev")) {
            mounts.levels.put(path, grantedAt(path).atLeast(shared.getOrDefault(path, Level.NONE)));
        }
    }

    private void considerEntries(Path folder) throws IOException {
        Level level = Objects.requireNonNull(shared.get(folder));
        if (grantedAt(folder).compareTo(level) >= 0) {
            return;
        }
        int covers = 0;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (grantedAt(entry).compareTo(level) < 0) {
                    consider(entry);
                    covers++;
                }
                if (covers > MOST_COVERS) {
                    throw new IOException(folder + " holds more than " + MOST_COVERS
                            + " entries that would have to be hidden. Give the stage a folder of its own");
                }
            }
        }
    }

    /** Returns the folders above protected files, which must be mounts of their own so that they can't be moved. */
    private Set<Path> considerProtected() {
        Set<Path> pinned = new HashSet<>();
        for (Grants holder : holders) {
            for (Bounds.Protected file : holder.bounds.files) {
                Path parent = file.path().getParent();
                consider(file.path());
                if (parent != null
                        && !mounts.levels.containsKey(file.path())
                        && !mounts.levels.containsKey(parent)
                        && Files.isDirectory(parent)
                        && grantedAt(parent) == Level.WRITE) {
                    // What is missing, or is a link, can't be covered, so nothing may be put in its place.
                    mounts.levels.put(parent, Level.READ);
                }
                for (Path above = parent; above != null; above = above.getParent()) {
                    pinned.add(above);
                }
            }
        }
        for (Path folder : pinned) {
            if (Files.isDirectory(folder) && mounts.enclosing(folder) == Level.WRITE) {
                mounts.levels.putIfAbsent(folder, Level.WRITE);
            }
        }
        return pinned;
    }

    /** What may be done to a file, or to all that is in a folder. A folder that a pattern searches counts as matched. */
    private Level grantedAt(Path path) {
        boolean folder = Files.isDirectory(path);
        Path probe = folder ? path.resolve(ANYTHING) : path;
        Level level = Level.NONE;
        boolean hidden = false;
        for (Grants holder : holders) {
            boolean barred = holder.bounds.protectionOf(FileAccess.of(probe, FileAction.READ)) != null;
            hidden |= barred;
            if (allows(holder, probe, FileAction.WRITE) || allows(holder, probe, FileAction.DELETE)) {
                return Level.WRITE;
            } else if (allows(holder, probe, FileAction.READ) || allows(holder, probe, FileAction.EXECUTE)) {
                level = Level.READ;
            } else if (folder && !barred && !shared.containsKey(path)) {
                level = level.atLeast(searchedAt(holder, path));
            }
        }
        return !hidden && needed.stream().anyMatch(path::startsWith) ? level.atLeast(Level.READ) : level;
    }

    private static Level searchedAt(Grants holder, Path folder) {
        FileAccess listing = FileAccess.of(folder, FileAction.READ);
        Level level = Level.NONE;
        for (Grant grant : holder.fromOptions) {
            if (grant instanceof PatternGrant pattern
                    && !pattern.folder().equals(folder)
                    && pattern.lists(listing)
                    && holder.allows(listing)) {
                boolean writes = holder.bounds.isWithinLimit(FileAccess.of(folder.resolve(ANYTHING), FileAction.WRITE));
                level = level.atLeast(writes ? levelOf(pattern.actions()) : Level.READ);
            }
        }
        return level;
    }

    private static boolean allows(Grants holder, Path path, FileAction action) {
        return holder.allows(FileAccess.of(path, action));
    }
}
